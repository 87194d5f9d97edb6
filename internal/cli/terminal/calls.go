package terminal

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"assay/internal/answer"
	"assay/internal/locale"
)

// calls draws each call to a model: what it cost, and all that was sent and received.
func (s Screen) calls(a answer.Answer) string {
	var parts []string
	count := a.Language.Integer
	heading := func(key string) string { return margin + s.paint(quiet, a.Language.Template(key)) + "\n" }
	for i, call := range a.Trace.Calls {
		text := s.hang("", s.paint(quiet, locale.Printable(a.Language.Say(locale.M("cli.model_call",
			"number", i+1, "calls", len(a.Trace.Calls), "model", call.Model, "ms", call.ElapsedMS,
			"input", count(call.Tokens.Input), "cached", count(call.Tokens.Cached), "output", count(call.Tokens.Output))))))
		text += heading("cli.sent") + outline(call.Sent)
		if len(call.Received) > 0 {
			text += heading("cli.received") + outline(call.Received)
		}
		if call.Error != "" {
			text += heading("cli.cause") + s.hang(margin+margin, printableLines(call.Error))
		}
		parts = append(parts, text)
	}
	return paragraphs(parts...)
}

// outline draws a JSON document a field to a line. Prompts are long texts, which JSON would show as
// one line of escapes.
func outline(document json.RawMessage) string {
	in := json.NewDecoder(bytes.NewReader(document))
	in.UseNumber()
	var text strings.Builder
	if err := outlineValue(&text, in, margin+margin, ""); err != nil {
		return Screen{}.hang(margin+margin, printableLines(string(document)))
	}
	return text.String()
}

func outlineValue(text *strings.Builder, in *json.Decoder, indent, label string) error {
	token, err := in.Token()
	if err != nil {
		return err
	}
	opening, nested := token.(json.Delim)
	if !nested {
		text.WriteString(Screen{}.hang(indent+label+" ", printableLines(fmt.Sprint(token))))
		return nil
	}
	if label != "" {
		text.WriteString(indent + label + "\n")
		indent += margin
	}
	for in.More() {
		label = "-"
		if opening == '{' {
			if token, err = in.Token(); err != nil {
				return err
			}
			label = locale.Printable(fmt.Sprint(token)) + ":"
		}
		if err := outlineValue(text, in, indent, label); err != nil {
			return err
		}
	}
	_, err = in.Token() // the closing bracket
	return err
}
