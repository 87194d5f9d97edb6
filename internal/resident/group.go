package resident

// grouping says to which group each row of a relation belongs.
type grouping struct {
	input *relation
	of    []int32
	count int
}

// mostSlots bounds the combinations of the groups so far with the values of the next key.
const mostSlots = 1 << 18

// split parts the groups by one more key, and returns the first row of each.
func (g *grouping) split(key vector) (firsts []int32) {
	require(key.kind != float) // 0 and -0 have other bits
	require(len(key.codes) <= mostValues || key.size() <= mostValues)
	ids, count := inOrder(), key.size()
	if !key.isDistinct {
		key = key.compact()
		idOf := map[cell]int32{}
		ids = make([]int32, key.size())
		for code := range int32(len(ids)) {
			id, isKnown := idOf[key.at(code)]
			if !isKnown {
				id = int32(len(idOf))
				idOf[key.at(code)] = id
			}
			ids[code] = id
		}
		count = len(idOf)
	}
	require(g.count*count <= mostSlots)
	// Each slot holds its group's number plus one.
	slots, of := make([]int32, g.count*count), make([]int32, len(g.of))
	for row, code := range key.codes {
		slot := &slots[g.of[row]*int32(count)+ids[code]]
		if *slot == 0 {
			firsts = append(firsts, int32(row))
			*slot = int32(len(firsts))
		}
		of[row] = *slot - 1
	}
	g.of, g.count = of, len(firsts)
	return firsts
}

type aggregate func(g *grouping, args ...vector) vector

var aggregates = map[string]aggregate{
	"sum": total, "count": count, "count_star": count, "min": extreme(-1), "max": extreme(1),
}

func total(g *grouping, args ...vector) vector {
	v := args[0]
	require(v.kind == exact || v.kind == float)
	digits, floats, hasAny := make([]int64, g.count), make([]float64, g.count), make([]bool, g.count)
	for row, code := range v.codes {
		if v.nulls[code] {
			continue
		}
		group := g.of[row]
		if hasAny[group] = true; v.kind == exact {
			digits[group] = sum(digits[group], v.numbers[code])
		} else {
			floats[group] += cell{number: v.numbers[code]}.float()
		}
	}
	return byRow(v.typ, g.count, func(group int32) cell {
		switch {
		case !hasAny[group]:
			return null
		case v.kind == float:
			return ofFloat(floats[group])
		}
		return cell{number: digits[group]}
	})
}

func count(g *grouping, args ...vector) vector {
	counts := make([]int64, g.count)
	for row, group := range g.of {
		if len(args) == 0 || !args[0].nulls[args[0].codes[row]] {
			counts[group]++
		}
	}
	return byRow(whole, g.count, func(group int32) cell { return cell{number: counts[group]} })
}

// extreme gives the least value for -1, and the greatest for 1.
func extreme(side int) aggregate {
	return func(g *grouping, args ...vector) vector {
		require(len(args) == 1)
		v, best := args[0], map[int32]cell{}
		require(len(v.codes) <= mostValues)
		for row, group := range g.of {
			if known, ok := best[group]; !v.row(int32(row)).isNull && (!ok || v.compare(v.row(int32(row)), known) == side) {
				best[group] = v.row(int32(row))
			}
		}
		return byRow(v.typ, g.count, func(group int32) cell {
			if value, ok := best[group]; ok {
				return value
			}
			return null
		})
	}
}
