package workbook

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"assay/internal/source/grid"
)

const maxMerges = 1 << 22

var (
	mergeTag      = regexp.MustCompile(`^(?:\w+:)?mergeCell\s+ref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)`)
	errManyMerges = &refusal{fmt.Sprintf("A sheet has more than the limit of %d merged cells.", maxMerges), "Unmerge them, and save it again."}
)

// readMerges finds the merged blocks, which come after all the rows. It only looks at the start of each
// tag, so that a sheet is not parsed twice.
func (x *xlsx) readMerges(name string) ([]merge, error) {
	content, err := x.archive.open(name, maxSheetBytes)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	var merges []merge
	for tags := bufio.NewReader(content); len(merges) <= maxMerges; {
		tag, err := tags.ReadSlice('<')
		if errors.Is(err, io.EOF) {
			return merges, nil
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
		if !bytes.Contains(tag, []byte("mergeCell")) {
			continue
		}
		if match := mergeTag.FindSubmatch(tag); match != nil {
			first, _ := strconv.Atoi(string(match[2]))
			last, _ := strconv.Atoi(string(match[4]))
			merges = append(merges, merge{grid.ColumnOf(string(match[1])), grid.ColumnOf(string(match[3])), first - 1, last - 1})
		}
	}
	return nil, errManyMerges
}
