package slack

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/charmbracelet/x/ansi"
	sdk "github.com/slack-go/slack"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/table"
)

const (
	shownRows, shownColumns = 10, 6
	widestText              = 30
	// longestText is just under what Slack takes in one block.
	longestText = 2900
)

func cut(text string) string { return ansi.Truncate(text, longestText, "…") }

func plain(text string) *sdk.TextBlockObject {
	return sdk.NewTextBlockObject(sdk.PlainTextType, cut(text), false, false)
}

func paragraph(text string) sdk.Block { return sdk.NewSectionBlock(plain(text), nil, nil) }

// blocksOf uses only the blocks that take text as it is, so that a name in the data can mention nobody.
func blocksOf(a answer.Answer, l locale.Language, address string) []sdk.Block {
	blocks := []sdk.Block{paragraph(a.Text)}
	note := func(lines ...string) {
		if text := strings.Join(lines, "\n"); text != "" {
			blocks = append(blocks, sdk.NewContextBlock("", plain(text)))
		}
	}
	if len(a.Warnings) > 0 {
		blocks = append(blocks, paragraph("⚠ "+strings.Join(a.Warnings, "\n⚠ ")))
	}
	if len(a.Tables) > 0 && len(a.Tables[0].Rows) > 0 && len(a.Tables[0].Rows)*len(a.Tables[0].Columns) > 1 {
		t := a.Tables[0]
		blocks = append(blocks, sdk.NewRichTextBlock("", &sdk.RichTextPreformatted{Type: sdk.RTEPreformatted,
			Elements: []sdk.RichTextSectionElement{sdk.NewRichTextSectionTextElement(grid(t, l), nil)}}))
		if t.TotalRows > shownRows || len(t.Columns) > shownColumns {
			note(l.Say(locale.M("slack.part", "rows", t.TotalRows, "columns", len(t.Columns))))
		}
	}
	for _, c := range a.Citations {
		note(l.Say(locale.M("slack.citation", "document", c.Document, "page", c.Page)))
	}
	if a.ReadAs != "" {
		note(l.Say(locale.M("slack.read_as", "reading", a.ReadAs)))
	}
	if a.Status != answer.Answered && len(a.Options) > 0 {
		note("• " + strings.Join(a.Options, "\n• "))
	}
	return append(blocks, sdk.NewContextBlock("",
		sdk.NewTextBlockObject(sdk.MarkdownType, fmt.Sprintf("<%s|%s>", address, l.Say(locale.M("slack.open"))), false, true)))
}

// grid cuts only text short: part of a number would mislead.
func grid(t table.Table, l locale.Language) string {
	var text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	for r := -1; r < min(len(t.Rows), shownRows); r++ {
		for i, c := range t.Columns[:min(len(t.Columns), shownColumns)] {
			cell := c.Name
			if r >= 0 {
				cell = l.Cell(c, t.Rows[r][i])
			}
			if cell = locale.OneLine(cell); r < 0 || c.Type == table.Text {
				cell = ansi.Truncate(cell, widestText, "…")
			}
			fmt.Fprint(aligned, cell, "\t")
		}
		fmt.Fprintln(aligned)
	}
	_ = aligned.Flush()
	return text.String()
}
