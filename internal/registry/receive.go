package registry

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"iter"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/source/workbook"
)

const (
	// MaxUploadBytes is the most that the files of one upload may hold together.
	MaxUploadBytes = 2 << 30
	// MaxFiles is the most files that a source may have.
	MaxFiles = 1000

	maxFileNameBytes = 255
)

// Incoming is one file of an upload. Its content is read before the next file is asked for.
type Incoming struct {
	Name    string
	Content io.Reader
}

// Files are the files of one upload, as they arrive.
type Files = iter.Seq2[Incoming, error]

var safeExtension = regexp.MustCompile(`^\.[a-z0-9]{1,10}$`)

// receive streams files into a source's folder, and returns once they are safely stored. It keeps all or none.
func (r *Registry) receive(ctx context.Context, organization, id string, files Files, most int) (kept []storedFile, err error) {
	defer func() {
		if err != nil {
			r.discard(ctx, id, kept)
			kept = nil
		}
	}()
	room, err := r.allowanceOf(ctx, organization)
	if err != nil {
		return nil, err
	}
	for incoming, err := range files {
		if err != nil {
			return kept, err
		}
		name, err := fileName(incoming.Name)
		switch {
		case err != nil:
			return kept, err
		case len(kept) == most:
			return kept, tooManyFiles(most)
		case slices.ContainsFunc(kept, named(name)):
			return kept, badUpload(fmt.Sprintf("Two of its files are named %q.", name), "Rename one of them.")
		}
		f := storedFile{File: File{ID: r.newID(), Name: name, UploadedAt: r.now()}, Blob: strings.ToLower(rand.Text())}
		if extension := strings.ToLower(path.Ext(name)); safeExtension.MatchString(extension) {
			f.Blob += extension
		}
		err = r.config.Files.Put(ctx, keyOf(id, f), func(to *os.File) (err error) {
			f.Bytes, err = save(to, Incoming{name, incoming.Content}, room)
			return err
		})
		if err != nil {
			return kept, err
		}
		kept, room.bytes = append(kept, f), room.bytes-f.Bytes
	}
	if len(kept) == 0 {
		return nil, badUpload("It holds no file.", "Send each file as a part of a multipart form, with its file name.")
	}
	return kept, r.checkRoom(ctx, organization, kept)
}

func save(file *os.File, incoming Incoming, room allowance) (int64, error) {
	size, err := io.Copy(file, io.LimitReader(incoming.Content, room.bytes+1))
	switch {
	case err != nil:
		return size, err
	case size > room.bytes:
		return size, room.refusal
	case size == 0:
		return size, badUpload(fmt.Sprintf("The file %q is empty.", incoming.Name), "Export or download it again.")
	}
	if err := workbook.CheckSize(file, size, incoming.Name); err != nil {
		return size, problem.From(err).OfKind(problem.TooLarge)
	}
	return size, nil
}

// fileName keeps the last part of what the client called a file. It is only ever shown, and names tables.
func fileName(given string) (string, error) {
	name := path.Base(strings.ReplaceAll(given, `\`, "/"))
	name = strings.TrimSpace(locale.Printable(strings.ToValidUTF8(name, "\uFFFD")))
	if strings.Trim(name, "./") == "" || len(name) > maxFileNameBytes {
		return "", badUpload(fmt.Sprintf("A file's name is empty, or longer than %d bytes.", maxFileNameBytes), "Rename the file.")
	}
	return name, nil
}

func named(name string) func(storedFile) bool {
	return func(f storedFile) bool { return strings.EqualFold(f.Name, name) }
}

// nameOfFiles names a source after its first file.
func nameOfFiles(names []string) string {
	const longest = MaxNameLength - 10
	stem := []rune(strings.TrimSpace(strings.TrimSuffix(names[0], path.Ext(names[0]))))
	if len(stem) == 0 {
		stem = []rune(names[0])
	}
	name := string(stem[:min(len(stem), longest)])
	if len(names) > 1 {
		name += fmt.Sprintf(" +%d", len(names)-1)
	}
	return name
}

func badUpload(cause, remedy string) error {
	return refused(problem.Usage, "The upload was refused.", cause, remedy)
}

func tooManyFiles(most int) error {
	return refused(problem.TooLarge, "There are too many files.", fmt.Sprintf("The limit here is %d.", most),
		"Join the files first, or put some in another source.")
}
