package cli

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

// hooks have each shell run assay with the line so far in COMP_LINE. Where it offers nothing, they offer files.
var hooks = map[string]string{
	"bash": "complete -o default -C assay assay",
	"zsh":  "autoload -U +X bashcompinit && bashcompinit\ncomplete -o default -C assay assay",
	"fish": "complete -c assay -a '(env COMP_LINE=(commandline -cp) assay)'",
}

func (c *completionCommand) run() int {
	_, err := fmt.Println(hooks[c.Shell])
	return afterWriting(exitAnswered, err)
}

// completes prints the next words if a shell asked for them, and reports whether one did.
func completes(parser func(...kong.Option) *kong.Kong) bool {
	if os.Getenv("COMP_LINE") == "" {
		return false
	}
	command, err := kongplete.Command(parser())
	return err == nil && complete.New("assay", command).Complete()
}
