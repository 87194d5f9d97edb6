package cli

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"

	"assay/internal/analyst"
	"assay/internal/answer"
)

// pipe reads a question from each line of a stream.
type pipe struct{ in *bufio.Reader }

func newPipe(in io.Reader) pipe {
	// A line that fills this buffer is too long to be a question in any script.
	return pipe{bufio.NewReaderSize(in, 2*utf8.UTFMax*analyst.MaxQuestionLength)}
}

// next keeps only the start of a very long line, so that it costs no memory and still gets its one answer.
func (p pipe) next(answer.Answer) (string, error) {
	start, more, err := p.in.ReadLine()
	line := string(start)
	for more {
		if _, more, err = p.in.ReadLine(); errors.Is(err, io.EOF) {
			return line, nil
		}
	}
	return line, err
}
