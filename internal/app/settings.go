package app

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"

	"assay/internal/engine"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/source"
)

// Settings is everything that a user can choose.
type Settings struct {
	// Home holds the caches and the log. Empty means a folder under the user's data folder.
	Home string
	// Today is the day that relative dates count from. Zero means the clock's.
	Today query.Date
	// Planner is "auto", "instant" or "model". Empty means auto.
	Planner string
	MaxRows int
	Limits  engine.Limits

	// Sources are files, folders or one lake. Demo stands in their place.
	Sources     []string
	Demo        bool
	Tenant      string
	CatalogFile string
	DateOrder   string
	Decimal     string
	Encoding    string

	// Warm builds faster copies of the data in the background, which pays off over many questions.
	Warm     bool
	Progress source.Progress
}

var urlScheme = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.:-]+)://`)

func (s Settings) check() error {
	switch {
	case s.Demo && len(s.Sources) > 0:
		return misuse("There are two kinds of source.", "--demo stands in place of files.", "Give either --demo or files.")
	case !s.Demo && len(s.Sources) == 0:
		return misuse("There is no data to read.", "No source was given.", "Name a file or a folder, or try --demo.")
	case s.Planner == "model":
		return problem.New("No model planner is available.", "Assay reads questions with its instant planner alone.",
			"Leave --planner out, or use --planner instant.").OfKind(problem.Usage).See("docs/cli.md#settings")
	}
	return nil
}

// checkAreFiles refuses URLs. It repeats only the scheme, since the rest may hold a password.
func checkAreFiles(sources []string) error {
	for _, name := range sources {
		if match := urlScheme.FindStringSubmatch(name); match != nil {
			return problem.New(fmt.Sprintf("The %s:// source cannot be opened.", match[1]),
				"Assay reads only files and folders on this machine.",
				"Export the tables to CSV or Parquet files, and name those.").See("docs/cli.md#sources")
		}
	}
	return nil
}

func misuse(what, cause, remedy string) error {
	return problem.New(what, cause, remedy).OfKind(problem.Usage).See("docs/cli.md#sources")
}

// makeHome returns the home's absolute path, after making it private to the user if it is new.
func makeHome(home string) (path string, err error) {
	if home == "" {
		home, err = dataFolder()
		home = filepath.Join(home, "assay")
	}
	if err == nil {
		path, err = filepath.Abs(home)
	}
	if err == nil {
		err = os.MkdirAll(path, 0o700)
	}
	if err != nil {
		return "", problem.New("Assay has no folder to keep its caches in.", fmt.Sprintf("The system said: %v.", err),
			"Set ASSAY_HOME or --home to a folder that you can write to.").See("docs/cli.md#the-home-folder")
	}
	return path, nil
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
