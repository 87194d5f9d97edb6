package catalog

import "slices"

// Hop follows one link: to its one side or, when Many is set, to its many side.
type Hop struct {
	Link *Link
	Many bool
}

// Start is the table that the hop leaves.
func (h Hop) Start() string {
	if h.Many {
		return h.Link.To
	}
	return h.Link.From
}

// End is the table that the hop reaches.
func (h Hop) End() string {
	if h.Many {
		return h.Link.From
	}
	return h.Link.To
}

// Path leads from one table to another. The empty path stays in its table.
type Path []Hop

// ToOne reports whether each starting row reaches at most one row.
func (p Path) ToOne() bool {
	return !slices.ContainsFunc(p, func(h Hop) bool { return h.Many })
}

// Detours counts the turns from a one side back to a many side. Rows joined through such a turn only
// share a parent, as an order and a payment share a customer.
func (p Path) Detours() int {
	turns := 0
	for i := 1; i < len(p); i++ {
		if !p[i-1].Many && p[i].Many {
			turns++
		}
	}
	return turns
}

// cost ranks paths: to-one first, then the fewest detours, the fewest hops, and default links.
func (p Path) cost() int {
	cost := p.Detours()<<16 + len(p)<<8
	if !p.ToOne() {
		cost += 1 << 24
	}
	for _, h := range p {
		if !h.Link.Default {
			cost++
		}
	}
	return cost
}

// Paths returns the best paths between two tables: none when nothing links them, and several when
// nothing says which is meant. Via names links that the path must end with; it is the only way
// through a link from a table to itself.
func (c *Catalog) Paths(from, to string, via ...string) []Path {
	if len(via) == 0 && from == to {
		return []Path{{}}
	}
	if len(via) == 0 {
		return c.search(from, to)[to]
	}
	link := c.Link(via[len(via)-1])
	if link == nil || (link.To != to && link.From != to) {
		return nil
	}
	last := Hop{Link: link, Many: link.To != to}
	var paths []Path
	for _, p := range c.Paths(from, last.Start(), via[:len(via)-1]...) {
		paths = append(paths, append(slices.Clone(p), last))
	}
	return paths
}

// maxRivalPaths bounds the search: two equal paths already mean a question back to the user.
const maxRivalPaths = 4

// PathsFrom returns the best paths from one table to every table that it can reach.
func (c *Catalog) PathsFrom(from string) map[string][]Path { return c.search(from, "") }

// search is right about every table or, given a goal, about that one.
func (c *Catalog) search(from, goal string) map[string][]Path {
	hops := map[string][]Hop{}
	for i := range c.Links {
		if l := &c.Links[i]; l.From != l.To {
			hops[l.From] = append(hops[l.From], Hop{Link: l})
			hops[l.To] = append(hops[l.To], Hop{Link: l, Many: true})
		}
	}
	// What a next hop costs depends on the direction of the last one, so each direction is its own state.
	type state struct {
		table string
		many  bool
	}
	reached := map[state][]Path{}
	best := map[string][]Path{from: {{}}}
	for queue := []Path{{}}; len(queue) > 0; queue = queue[1:] {
		path, at := queue[0], from
		// Each further hop adds to the cost.
		if found := best[goal]; len(found) > 0 && path.cost() >= found[0].cost() {
			continue
		}
		if len(path) > 0 {
			at = path[len(path)-1].End()
		}
		for _, hop := range hops[at] {
			end := hop.End()
			if slices.ContainsFunc(path, func(h Hop) bool { return h.Start() == end }) {
				continue
			}
			next := append(slices.Clone(path), hop)
			if kept, ok := keepBest(reached[state{end, hop.Many}], next); ok {
				reached[state{end, hop.Many}] = kept
				best[end], _ = keepBest(best[end], next)
				queue = append(queue, next)
			}
		}
	}
	return best
}

func keepBest(best []Path, p Path) (_ []Path, kept bool) {
	switch {
	case len(best) == 0 || p.cost() < best[0].cost():
		return []Path{p}, true
	case p.cost() == best[0].cost() && len(best) < maxRivalPaths:
		return append(best, p), true
	}
	return best, false
}
