package app

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"assay/internal/demo"
	"assay/internal/engine"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/source"
	"assay/internal/source/file"
	"assay/internal/workspace"
)

// Settings is everything that a user can choose.
type Settings struct {
	// Home holds the caches and the log. Empty means a folder under the user's data folder.
	Home string
	// Shared moves the state out of the home.
	Shared Shared
	// Today is the day that relative dates count from. Zero means the clock's.
	Today query.Date
	// Planner is "auto", "instant" or "model". Empty means auto.
	Planner string
	Models  Models
	MaxRows int
	Limits  engine.Limits

	// Sources are files, folders and databases' URLs, or one lake. Demo stands in their place.
	Sources []string
	Demo    bool
	Tenant  string
	// Tables chooses some of each database's, and Resample is how long their samples serve.
	Tables   []string
	Resample time.Duration
	// KeepCopy is the time between local copies of each, if any are kept. Incremental gives tables their columns.
	KeepCopy    time.Duration
	Incremental map[string]string
	CatalogFile string
	DateOrder   string
	Decimal     string
	Encoding    string
	Layout      file.Layout
	// Lakes get their mirror's folder from the home.
	Lakes workspace.Lakes

	// NoRollups and NoResultCache turn those off.
	NoRollups, NoResultCache bool
	// Warm builds faster copies of the data in the background, which pays off over many questions.
	Warm     bool
	Progress source.Progress
	// Wait, if set, is told when a model starts to work, and done is called when it stops.
	Wait func(task string) (done func())

	// unverified leaves out all that the verified questions feed: their planner, the router, and the
	// model's examples.
	unverified bool
}

// The planners that a user can choose to use alone.
const (
	onlyInstant = "instant"
	onlyModel   = "model"
)

// HasSources reports whether there is anything to read.
func (s Settings) HasSources() bool { return s.Demo || len(s.Sources) > 0 }

func (s Settings) check() error {
	switch {
	case s.Demo && len(s.Sources) > 0:
		return misuse("There are two kinds of source.", "--demo stands in place of files.", "Give either --demo or files.")
	case s.Demo && s.Tenant != "" && s.Tenant != demo.Tenant:
		// Answering from the demo would look as if the tenant had been applied.
		return misuse("--tenant does not apply here.", "The demo has one tenant, "+demo.Tenant+".",
			"Leave out --tenant and ASSAY_TENANT.")
	case s.Planner == onlyModel && s.Models.Name == "":
		return problem.New("No model is chosen.", "--planner model needs one.",
			"Set ASSAY_MODEL or --model to provider/model, or leave --planner out.").OfKind(problem.Usage).See("docs/models.md")
	}
	return nil
}

func misuse(what, cause, remedy string) error {
	return problem.New(what, cause, remedy).OfKind(problem.Usage).See("docs/cli.md#sources")
}

// findHome returns the home's absolute path, whether or not it exists.
func findHome(home string) (string, error) {
	if home != "" {
		return filepath.Abs(home)
	}
	folder, err := dataFolder()
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(folder, "assay"))
}

// makeHome returns the home's absolute path, after making it private to the user if it is new.
func makeHome(home string) (string, error) {
	path, err := findHome(home)
	if err == nil {
		err = os.MkdirAll(path, 0o700)
	}
	if err != nil {
		return "", noHome(err)
	}
	return path, nil
}

func noHome(err error) error {
	return problem.New("Assay has no folder to keep its caches in.", fmt.Sprintf("The system said: %v.", err),
		"Set ASSAY_HOME or --home to a folder that you can write to.").See("docs/cli.md#the-home-folder")
}

func dataFolder() (string, error) {
	if folder := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	switch runtime.GOOS {
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	case "windows":
		return os.UserCacheDir() // %LocalAppData%
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
