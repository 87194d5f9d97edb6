package catalog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/catalog"
)

// linked reads links written as "name from to", with a fourth word for a default.
func linked(links ...string) *catalog.Catalog {
	c := &catalog.Catalog{}
	for _, link := range links {
		w := strings.Fields(link)
		c.Links = append(c.Links, catalog.Link{Name: w[0], From: w[1], To: w[2], Default: len(w) > 3})
	}
	return c
}

// spell writes each hop as its link's name, after "<" when it leads to the many side.
func spell(paths []catalog.Path) (spelt []string) {
	for _, p := range paths {
		var hops []string
		for _, h := range p {
			hops = append(hops, map[bool]string{true: "<"}[h.Many]+h.Link.Name)
		}
		spelt = append(spelt, strings.Join(hops, " "))
	}
	return spelt
}

func TestPaths(t *testing.T) {
	t.Parallel()
	c := linked("order lines orders", "product lines products", "buyer orders customers", "payer payments customers",
		"ship_to orders addresses default", "bill_to orders addresses", "rep customers staff", "boss staff staff",
		"sender transfers accounts", "receiver transfers accounts")
	for _, tc := range []struct{ from, to, via, want string }{
		{"lines", "lines", "", `[""]`},
		{"lines", "customers", "", `["order buyer"]`},
		{"customers", "products", "", `["<buyer <order product"]`},
		{"payments", "orders", "", `["payer <buyer"]`},
		{"lines", "addresses", "", `["order ship_to"]`},
		{"lines", "addresses", "bill_to", `["order bill_to"]`},
		{"transfers", "accounts", "", `["sender" "receiver"]`},
		{"orders", "staff", "boss", `["buyer rep boss"]`},
		{"staff", "staff", "boss boss", `["boss boss"]`},
		{"orders", "accounts", "", `[]`},
		{"orders", "staff", "product", `[]`},
		{"orders", "staff", "nothing", `[]`},
	} {
		if got := fmt.Sprintf("%q", spell(c.Paths(tc.from, tc.to, strings.Fields(tc.via)...))); got != tc.want {
			t.Errorf("%s to %s via %q: got %s, want %s", tc.from, tc.to, tc.via, got, tc.want)
		}
	}
}

func TestPathsJoinUpAndAreToOneWheneverTheyCanBe(t *testing.T) {
	t.Parallel()
	tables := rapid.SampledFrom([]string{"a", "b", "c", "d", "e", "f"})
	rapid.Check(t, func(t *rapid.T) {
		c := &catalog.Catalog{}
		for i := range rapid.IntRange(0, 10).Draw(t, "links") {
			c.Links = append(c.Links, catalog.Link{Name: fmt.Sprint(i), From: tables.Draw(t, "from"), To: tables.Draw(t, "to"), Default: rapid.Bool().Draw(t, "default")})
		}
		parents := []string{"a"}
		for range c.Links {
			for _, l := range c.Links {
				if slices.Contains(parents, l.From) {
					parents = append(parents, l.To)
				}
			}
		}
		to := tables.Draw(t, "target")
		paths := c.Paths("a", to)
		if slices.Contains(parents, to) && len(paths) == 0 {
			t.Fatal("no path was found")
		}
		for _, p := range paths {
			at := "a"
			for _, h := range p {
				if h.Start() != at {
					t.Fatalf("%q is broken", spell(paths))
				}
				at = h.End()
			}
			if at != to || p.ToOne() != slices.Contains(parents, to) {
				t.Fatalf("got %q", spell(paths))
			}
		}
	})
}
