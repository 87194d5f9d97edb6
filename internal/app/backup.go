package app

import (
	"context"
	"time"

	"assay/internal/backup"
	"assay/internal/problem"
)

// HomeToBackUp returns the home that holds an install's whole state, and makes its folder if need be.
func HomeToBackUp(s Settings, keys []string) (backup.Home, error) {
	if s.Shared.DatabaseURL != "" {
		return backup.Home{}, problem.New("This install keeps nothing in its home.", "ASSAY_DATABASE_URL puts its state in Postgres.",
			"Back up Postgres and the bucket with their own tools.").OfKind(problem.Usage).See("docs/backup.md#on-postgres")
	}
	path, err := makeHome(s.Home)
	return backup.Home{Path: path, Keys: keys}, err
}

func (s *Server) wireBackups(context.Context) error {
	schedule := s.Serving.Backups
	if schedule.Folder == "" {
		return nil
	}
	home, err := HomeToBackUp(s.settings, s.Serving.SecretKeys)
	s.Jobs.EveryHere("back up", min(schedule.Every, 10*time.Minute), func(ctx context.Context) error {
		return schedule.Run(ctx, home, s.now())
	})
	return err
}
