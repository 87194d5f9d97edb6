package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"assay/internal/app"
	"assay/internal/backup"
)

// backupFlags have a server back itself up.
type backupFlags struct {
	BackupDir   string   `env:"ASSAY_BACKUP_DIR" placeholder:"DIR" group:"Backups" help:"The folder for scheduled backups."`
	BackupEvery duration `env:"ASSAY_BACKUP_EVERY" default:"24h" group:"Backups" help:"How often one is made: ${default}."`
	BackupKeep  count    `env:"ASSAY_BACKUP_KEEP" default:"7" group:"Backups" help:"How many are kept: ${default}."`
}

func (f backupFlags) schedule() backup.Schedule {
	return backup.Schedule{Folder: f.BackupDir, Every: time.Duration(f.BackupEvery), Keep: int(f.BackupKeep)}
}

type backupCommand struct {
	File    string `arg:"" optional:"" help:"The archive to write. By default it is named after the time."`
	WithKey bool   `help:"Put the key for stored secrets in it too."`
	homeFlags
}

func (c *backupCommand) run() int {
	now := time.Now()
	file := cmp.Or(c.File, backup.NameAt(now))
	return c.printLine(func(ctx context.Context, settings app.Settings) (string, error) {
		h, err := app.HomeToBackUp(settings, secretKeys())
		if err != nil {
			return "", err
		}
		m, err := h.Write(ctx, file, c.WithKey, now)
		if err == nil && m.Proof != "" && !c.WithKey {
			key := h.KeyFile()
			if len(h.Keys) > 0 {
				key = "ASSAY_SECRET_KEY"
			}
			fmt.Fprintf(os.Stderr, "The backup does not hold the key for stored secrets. Keep a copy of %s apart from it.\n", key)
		}
		return file, err
	})
}

type restoreCommand struct {
	File       string `arg:"" help:"An archive that assay backup wrote."`
	KeyFile    []byte `xor:"key" type:"filecontent" placeholder:"FILE" help:"The old home's secret.key."`
	WithoutKey bool   `xor:"key" help:"Restore though the key is lost. Each stored password must be entered again."`
	homeFlags
}

func (c *restoreCommand) run() int {
	return c.printLine(func(ctx context.Context, settings app.Settings) (string, error) {
		m, place, err := app.Restore(ctx, settings, secretKeys(), c.File, backup.Key{File: c.KeyFile, IsLost: c.WithoutKey})
		return fmt.Sprintf("%s now holds the backup of %s.", place, m.Made.Format(time.RFC3339)), err
	})
}

// printLine prints the line that its work returns.
func (f homeFlags) printLine(work func(context.Context, app.Settings) (string, error)) int {
	settings := f.stored()
	var line string
	var err error
	newAttendant(&settings).attend(func(ctx context.Context) { line, err = work(ctx, settings) })
	if err != nil {
		return output{}.refuse(f.Home, err)
	}
	_, err = fmt.Println(line)
	return afterWriting(exitAnswered, err)
}
