package database

import (
	"fmt"
	"os"
)

// Contents returns a field's text, or else that of the file which the operator named in the field name_file.
func (a Address) Contents(name string) ([]byte, error) {
	file := name + "_file"
	if !a.Has(file) {
		return []byte(a.Get(name)), nil
	}
	text, err := os.ReadFile(a.Get(file))
	if err != nil {
		return nil, Unreadable(fmt.Sprintf("The file that %q names cannot be opened.", file), "Check its path and permissions.")
	}
	return text, nil
}
