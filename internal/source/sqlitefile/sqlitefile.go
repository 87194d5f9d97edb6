// Package sqlitefile reads the tables and views of a SQLite database, without changing it or leaving files beside it.
package sqlitefile

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"assay/internal/source/grid"
)

// database is an opened file. All reads share one transaction, so its tables agree with each other
// even while a program writes to it.
type database struct {
	path    string
	pool    *sql.DB
	tx      *sql.Tx
	scratch string
}

// Open lists a database's tables and views. Rows that are still in its write-ahead log are seen.
func Open(path string) (*grid.Book, error) {
	logged, err := checkHeader(path)
	if err != nil {
		return nil, err
	}
	db := &database{path: path}
	book := &grid.Book{Close: db.close}
	if err = db.connect(logged); err == nil {
		book.Sheets, book.Notes, err = db.sheets()
	}
	if err != nil {
		_ = db.close()
		return nil, db.explain(err)
	}
	if len(book.Sheets) == 0 {
		_ = db.close()
		return nil, grid.Unreadable(path, strings.Join(append([]string{"The database has no table to read."}, book.Notes...), " "),
			"Check that this is the file that holds the data.")
	}
	return book, nil
}

const (
	signature      = "SQLite format 3\x00"
	headerBytes    = 100
	damagedCause   = "The database is cut off or damaged."
	damagedRemedy  = "Copy it again while no program is writing to it, or rescue it with sqlite3's .recover command."
	logFileVersion = 2
)

// checkHeader reports whether the database uses a write-ahead log.
func checkHeader(path string) (logged bool, err error) {
	file, size, err := grid.OpenFile(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	header := make([]byte, headerBytes)
	read, _ := io.ReadFull(file, header)
	if !strings.HasPrefix(string(header), signature[:min(read, len(signature))]) {
		return false, grid.Unreadable(path, "It is encrypted with a password, or is not a SQLite database.",
			"Export an unencrypted copy from the program that made it.")
	}
	// SQLite would read the missing end of a last page as zeros. A page size of 1 stands for 65,536.
	pageSize := int64(binary.BigEndian.Uint16(header[16:]))
	if pageSize == 1 {
		pageSize = 1 << 16
	}
	if pageSize == 0 || size%pageSize != 0 {
		return false, grid.Unreadable(path, damagedCause, damagedRemedy)
	}
	return header[18] == logFileVersion, nil
}

// connect avoids the log and index files that SQLite makes beside a logged database even to read it,
// and cannot make in a read-only folder.
func (d *database) connect(logged bool) error {
	path, err := filepath.EvalSymlinks(d.path)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return err
	}
	options := "mode=ro&_pragma=busy_timeout(5000)&_pragma=trusted_schema(0)"
	switch {
	case logged && !exists(path+"-wal"):
		options += "&immutable=1"
	case logged && !exists(path+"-shm"):
		if path, err = d.copyWithLog(path); err != nil {
			return err
		}
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	if d.pool, err = sql.Open("sqlite", address.String()); err != nil {
		return err
	}
	d.tx, err = d.pool.Begin()
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (d *database) copyWithLog(path string) (copied string, err error) {
	if d.scratch, err = os.MkdirTemp("", "assay-sqlite-"); err != nil {
		return "", err
	}
	copied = filepath.Join(d.scratch, "copy")
	return copied, errors.Join(copyFile(path, copied), copyFile(path+"-wal", copied+"-wal"))
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

func (d *database) close() (err error) {
	if d.tx != nil {
		_ = d.tx.Rollback()
	}
	if d.pool != nil {
		err = d.pool.Close()
	}
	return errors.Join(err, os.RemoveAll(d.scratch))
}

// resultCode returns SQLite's primary code for an error, or 0 when it is not SQLite's.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xFF
	}
	return 0
}

func (d *database) explain(err error) error {
	switch resultCode(err) {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return grid.Unreadable(d.path, damagedCause, damagedRemedy).Because(err)
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
		return grid.Unreadable(d.path, "Another program has locked the database.", "Close that program, or ask again when it has finished.").Because(err)
	}
	return grid.Unreadable(d.path, fmt.Sprintf("SQLite said: %v.", err),
		"Make a clean copy with sqlite3's .backup command, and ask about that.").Because(err)
}
