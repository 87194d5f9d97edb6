package locale

import (
	"fmt"
	"strings"
	"time"
)

// word fills one slot. It knows nested messages, lists of text, and dates.
func (l Language) word(value any) string {
	switch v := value.(type) {
	case Message:
		return l.Say(v)
	case []string:
		return strings.Join(v, ", ")
	case time.Time:
		return v.Format(time.DateOnly)
	}
	return fmt.Sprint(value)
}
