// Package locale words messages, numbers and dates in the languages that Assay speaks.
package locale

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// Language is an ISO 639-1 code.
type Language string

// The languages that have messages.
const (
	English    Language = "en"
	Indonesian Language = "id"
)

// Languages lists every language, the default first.
var Languages = []Language{English, Indonesian}

// Message is a sentence that is worded once the reader's language is known.
// Its key names a template in messages/<language>/*.yaml, whose {slots} are filled from Args.
type Message struct {
	Key  string
	Args map[string]any
}

// M builds a message from a key and alternating slot names and values.
func M(key string, slots ...any) Message {
	args := make(map[string]any, len(slots)/2)
	for i := 0; i+1 < len(slots); i += 2 {
		name, _ := slots[i].(string)
		args[name] = slots[i+1]
	}
	return Message{Key: key, Args: args}
}

// Say words a message. Values are inserted once, so braces in them stay text.
// A slot written with a capital, as {Name}, raises the first letter of the value of name.
func (l Language) Say(m Message) string {
	var said strings.Builder
	rest := l.Template(m.Key)
	for {
		before, after, found := strings.Cut(rest, "{")
		if said.WriteString(before); !found {
			return said.String()
		}
		name, tail, isClosed := strings.Cut(after, "}")
		if !isClosed || !isSlotName(name) {
			said.WriteByte('{')
			rest = after
			continue
		}
		said.WriteString(l.filled(name, m.Args))
		rest = tail
	}
}

func isSlotName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r > unicode.MaxASCII || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

func (l Language) filled(name string, args map[string]any) string {
	if unicode.IsUpper(rune(name[0])) {
		return Capital(l.word(args[strings.ToLower(name[:1])+name[1:]]))
	}
	return l.word(args[name])
}

// Template returns the text stored under key, or the key itself when there is none.
func (l Language) Template(key string) string {
	if text, ok := l.lookup(key); ok {
		return text
	}
	return key
}

func (l Language) lookup(key string) (string, bool) {
	load, ok := templates[l]
	if !ok {
		load = templates[English]
	}
	text, ok := load()[key]
	return text, ok
}

//go:embed messages
var messageFiles embed.FS

var templates = byLanguage(func(l Language) map[string]string { return readTexts(messageFiles, "messages/"+string(l)) })

// readTexts panics on a broken file: the files are embedded, and a test reads them all.
func readTexts(files embed.FS, folder string) map[string]string {
	all := map[string]string{}
	names, _ := fs.Glob(files, folder+"/*.yaml")
	for _, name := range names {
		data, _ := files.ReadFile(name)
		var some map[string]string
		if err := yaml.Unmarshal(data, &some); err != nil {
			panic(fmt.Sprintf("%s: %v", name, err))
		}
		maps.Copy(all, some)
	}
	return all
}
