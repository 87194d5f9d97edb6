package cli

import (
	"context"
	"fmt"
	"strings"

	"assay/internal/app"
)

type moveCommand struct{ homeFlags }

func (c *moveCommand) run() int {
	settings := c.stored()
	var moved app.Moved
	var err error
	newAttendant(&settings).attend(func(ctx context.Context) { moved, err = app.Move(ctx, settings, secretKeys()) })
	if err != nil {
		return output{}.refuse(c.Home, err)
	}
	_, err = fmt.Print(describeMove(moved))
	return afterWriting(exitAnswered, err)
}

func describeMove(moved app.Moved) string {
	var text strings.Builder
	for _, t := range moved.Tables {
		if t.Rows > 0 {
			fmt.Fprintf(&text, "%10d  %s\n", t.Rows, t.Table)
		}
	}
	fmt.Fprintf(&text, "%10d  unfinished jobs\n%10d  files, of %d bytes\n", moved.Jobs, moved.Files, moved.Bytes)
	text.WriteString("The counts match on both sides, and the home is as it was.\n\n")
	if moved.KeyFile != "" {
		fmt.Fprintf(&text, "Set ASSAY_SECRET_KEY on every server to the text of %s. Stored secrets need it.\n", moved.KeyFile)
	} else {
		text.WriteString("Give every server the ASSAY_SECRET_KEY that this install used, or if it had none, the same new one\n" +
			"from `openssl rand -hex 32`.\n")
	}
	return text.String() + "Sources that were named on the command line were not copied: upload them, or keep them at the same\n" +
		"path on every server. From now on, start Assay only with ASSAY_DATABASE_URL and ASSAY_BUCKET_URL.\n"
}
