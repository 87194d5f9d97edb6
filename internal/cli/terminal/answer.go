package terminal

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/problem"
)

// Answer draws the answer before the machinery: text, tables, warnings, the reading and what to
// ask next. With explain it also draws the data used, the SQL and the calls to a model.
func (s Screen) Answer(a answer.Answer, explain bool) string {
	if a.Error != nil && explain {
		return paragraphs(s.failure(a.Error, a.Language), s.calls(a))
	} else if a.Error != nil {
		return s.failure(a.Error, a.Language)
	}
	parts := []string{s.hang("", s.emphasize(printableLines(a.Text), a.Figures))}
	for i := range a.Tables {
		parts = append(parts, s.result(a, i))
	}
	return paragraphs(append(parts, s.citations(a), s.Notes(a, explain), s.options(a))...)
}

// Notes draws what a reader of the bare table still has to know: the method, the warnings and the reading.
func (s Screen) Notes(a answer.Answer, explain bool) string {
	notes := paragraphs(s.list("cli.method", a.Method, a.Language), s.warnings(a.Warnings)+s.reading(a))
	if explain {
		return paragraphs(notes, s.list("cli.data_used", a.Trace.DataUsed, a.Language), s.statements(a), s.calls(a))
	}
	return notes
}

func (s Screen) failure(e *problem.Error, language locale.Language) string {
	keys := []string{"cli.cause", "cli.remedy", "cli.docs", "cli.trace"}
	labels := make([]string, len(keys))
	for i, key := range keys {
		labels[i] = language.Template(key)
	}
	text := s.hang("", s.paint(strong, locale.Printable(e.Problem)))
	for i, detail := range []string{e.Cause, e.Remediation, e.DocsURL, e.TraceID} {
		if detail != "" {
			text += s.hang(margin+s.paint(quiet, padRight(labels[i], widest(labels)))+gap, printableLines(detail))
		}
	}
	return text
}

func (s Screen) warnings(warnings []string) string {
	var text strings.Builder
	for _, warning := range warnings {
		text.WriteString(s.hang(s.paint(figure, "!")+" ", locale.Printable(warning)))
	}
	return text.String()
}

// emphasize paints the figures, which are listed in the order in which the text shows them.
func (s Screen) emphasize(text string, figures []answer.Figure) string {
	var painted strings.Builder
	for _, f := range figures {
		shown := locale.Printable(f.Text)
		if at := indexOfWhole(text, shown); at >= 0 {
			painted.WriteString(text[:at] + s.paint(figure, shown))
			text = text[at+len(shown):]
		}
	}
	return painted.String() + text
}

// indexOfWhole finds part where it is not a piece of a longer word or number, as 20 is of 2024.
func indexOfWhole(text, part string) int {
	joins := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for at := range text {
		rest, found := strings.CutPrefix(text[at:], part)
		if found && !joins(utf8.DecodeLastRuneInString(text[:at])) && !joins(utf8.DecodeRuneInString(rest)) {
			return at
		}
	}
	return -1
}

func (s Screen) reading(a answer.Answer) string {
	if a.ReadAs == "" {
		return ""
	}
	return s.hang("", s.paint(quiet, a.Language.Template("cli.read_as")+": "+locale.Printable(a.ReadAs)))
}

func (s Screen) options(a answer.Answer) string {
	if len(a.Options) == 0 {
		return ""
	}
	heading := "cli.try"
	if a.Status == answer.Clarify {
		heading = "cli.pick"
	} else if a.Status == answer.Answered && a.ReadAs != "" {
		heading = "cli.next"
	}
	text := s.paint(quiet, a.Language.Template(heading)) + "\n"
	for i, option := range a.Options {
		text += s.hang(margin+s.paint(accent, fmt.Sprint(i+1))+gap, locale.Printable(option))
	}
	return text
}

func (s Screen) list(heading string, items []string, language locale.Language) string {
	if len(items) == 0 {
		return ""
	}
	text := s.paint(quiet, language.Template(heading)) + "\n"
	for _, item := range items {
		text += s.hang(margin+"· ", locale.Printable(item))
	}
	return text
}

// statements leaves SQL unwrapped, so that it can be copied and run.
func (s Screen) statements(a answer.Answer) string {
	var parts []string
	for _, step := range a.Trace.Steps {
		served := ""
		if step.ServedBy != "" {
			served = ", " + a.Language.Template("cli.served_by_"+step.ServedBy)
		}
		text := s.paint(quiet, fmt.Sprintf("SQL (%s, %d ms%s)", locale.Printable(step.ID), step.ElapsedMS, served)) + "\n" +
			Screen{}.hang(margin, printableLines(step.SQL))
		if len(step.Parameters) > 0 {
			values := make([]string, len(step.Parameters))
			for i, value := range step.Parameters {
				values[i] = fmt.Sprintf("$%d = %v", i+1, value)
			}
			text += s.hang(margin, s.paint(quiet, locale.Printable(a.Language.Say(locale.M("cli.parameters", "values", values)))))
		}
		parts = append(parts, text)
	}
	return paragraphs(parts...)
}
