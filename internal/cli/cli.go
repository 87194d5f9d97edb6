// Package cli is the command line. It translates arguments into calls, and answers into output.
package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/problem"
)

// The exit codes.
const (
	exitAnswered = iota
	exitFailed
	exitUsage
	exitUnanswered
)

type commands struct {
	Ask      askCommand       `cmd:"" help:"Answer one question."`
	Chat     chatCommand      `cmd:"" help:"Hold a conversation, one question a line."`
	SQL      sqlCommand       `cmd:"" help:"Run one read-only SQL statement."`
	Query    queryCommand     `cmd:"" help:"Run a typed query."`
	Order    orderCommands    `cmd:"" help:"Check a purchase order's prices, stock or credit."`
	Report   reportCommand    `cmd:"" help:"Work through an objective and its questions, and write a report."`
	Catalog  catalogCommand   `cmd:"" help:"Print what Assay makes of the data, as YAML to edit."`
	Verified verifiedCommands `cmd:"" help:"List, approve or remove the questions that were confirmed."`
	Words    wordsCommands    `cmd:"" help:"List or forget the words that you taught."`
	Eval     evalCommand      `cmd:"" help:"Ask questions whose answers are known, and report how many come out right."`
	Doctor   doctorCommand    `cmd:"" help:"Try the settings, and say what to fix."`
	Demo     demoCommand      `cmd:"" help:"Try Assay in the browser, on a generated distributor."`
	Serve    serveCommand     `cmd:"" help:"Serve the pages and the API."`
	MCP      mcpCommand       `cmd:"" name:"mcp" help:"Serve another agent on standard input and output."`
	Worker   workerCommand    `cmd:"" help:"Work the servers' jobs, and serve nothing."`
	Move     moveCommand      `cmd:"" help:"Copy this home's state to Postgres and a bucket, for several servers."`
	Backup   backupCommand    `cmd:"" help:"Save all that the home keeps to one file."`
	Restore  restoreCommand   `cmd:"" help:"Make a home from a backup."`

	Token        tokenCommands        `cmd:"" help:"Make an API token."`
	Password     passwordCommands     `cmd:"" help:"Reset a member's password."`
	Secret       secretCommands       `cmd:"" help:"Change the key that stored secrets are encrypted with."`
	Organization organizationCommands `cmd:"" help:"Make or list organizations."`
	Lake         lakeCommands         `cmd:"" help:"Bind a lake's tenants to organizations."`
	Version      versionCommand       `cmd:"" help:"Print the release."`
	Completion   completionCommand    `cmd:"" help:"Print the lines that make a shell complete commands and flags."`
}

// command is one of the fields of commands. It returns the exit code.
type command interface{ run() int }

const description = `Ask your data files questions, and get checked answers.

  assay demo
  assay ask --demo "top 5 customers by sales last year"
  assay chat orders.csv customers.xlsx`

// Run carries out a command line, and returns the exit code.
func Run(args []string) int {
	// Left alone, a closed pipe would end the process before it could tidy up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	if completes(newParser) {
		return exitAnswered
	}
	if len(args) == 0 {
		_, _ = newParser(kong.Writers(os.Stderr, os.Stderr), kong.Exit(func(int) {})).Parse([]string{"--help"})
		return exitUsage
	}
	unsetEmptySettings()
	parsed, err := parserOf(grammarFor(args[0])).Parse(protectText(args))
	if err != nil {
		return output{JSON: slices.Contains(args, "--json")}.refuse(homeNamed(args), misuse(err))
	}
	return parsed.Selected().Target.Addr().Interface().(command).run()
}

// grammarFor holds only the named command, if there is one. Reading the flags of all takes 5 ms.
func grammarFor(name string) any {
	for field := range reflect.TypeFor[commands]().Fields() {
		if strings.ToLower(field.Name) == name {
			return reflect.New(reflect.StructOf([]reflect.StructField{field})).Interface()
		}
	}
	return &commands{}
}

func newParser(options ...kong.Option) *kong.Kong { return parserOf(&commands{}, options...) }

func parserOf(grammar any, options ...kong.Option) *kong.Kong {
	return kong.Must(grammar, append(options, kong.Name("assay"), kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))...)
}

// unsetEmptySettings makes an empty variable mean the default. The parser would take it for a value.
func unsetEmptySettings() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value == "" && strings.HasPrefix(name, "ASSAY_") {
			_ = os.Unsetenv(name)
		}
	}
}

// homeNamed finds the home in a command line that did not parse.
func homeNamed(args []string) string {
	for i, arg := range args {
		if home, ok := strings.CutPrefix(arg, "--home="); ok {
			return home
		}
		if i > 0 && args[i-1] == "--home" {
			return arg
		}
	}
	return os.Getenv("ASSAY_HOME")
}

// hyphenatedText starts with a hyphen but cannot be a flag, whose name holds no space.
var hyphenatedText = regexp.MustCompile(`^-[^=]*\s`)

// protectText keeps SQL that opens with a comment from being read as a flag.
func protectText(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if hyphenatedText.MatchString(arg) {
			args[i] = " " + arg
		}
	}
	return args
}

var urlBody = regexp.MustCompile(`(?s)://.*`)

// misuse words a parser's error. It quotes arguments, so all after a URL's scheme is cut: a
// password may be there.
func misuse(err error) error {
	help := "assay --help"
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context.Selected() != nil {
		help = fmt.Sprintf("assay %s --help", parse.Context.Selected().Path())
	}
	return usage("The command line could not be read.", urlBody.ReplaceAllString(sentence(err), "://…"),
		fmt.Sprintf("See `%s`.", help))
}

// sentence words an error of the parser or the operating system as a cause.
func sentence(err error) string {
	text := locale.Capital(err.Error())
	if strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

func usage(what, cause, remedy string) *problem.Error {
	return problem.New(what, cause, remedy).OfKind(problem.Usage).See("docs/cli.md")
}

func exitCode(a answer.Answer) int {
	switch {
	case a.Status == answer.Answered:
		return exitAnswered
	case a.Status != answer.Failed:
		return exitUnanswered
	case a.Error != nil && a.Error.Kind == problem.Usage:
		return exitUsage
	}
	return exitFailed
}
