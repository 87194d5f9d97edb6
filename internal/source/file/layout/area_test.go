package layout

import "testing"

func FuzzParseArea(f *testing.F) {
	for _, seed := range []string{"A5:F40", " $b$2:zz ", "F1:A1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if area, ok := ParseArea(text); ok {
			if again, _ := ParseArea(area.String()); again != area || area.Top < 1 || area.Left < 0 {
				t.Errorf("%q is %#v, and then %#v", text, area, again)
			}
		}
	})
}
