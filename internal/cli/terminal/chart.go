package terminal

import (
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const shortestBar, longestBar, longestSparkline = 6, 28, 60

var (
	eighths = []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	levels  = []rune("▁▂▃▄▅▆▇█")
)

// withBars sets bars right after the column that they draw, when the screen has room.
func (s Screen) withBars(columns []column, p picture) []column {
	width := min(longestBar, s.spare(columns)-len(gap))
	if width < shortestBar {
		return columns
	}
	drawn := bars(p.values, width)
	if widest(drawn) == 0 {
		return columns
	}
	return slices.Insert(columns, p.column+1, column{cells: drawn, width: widest(drawn), drawn: true})
}

// bars draws each value from a shared zero line, with negative ones shaded and to its left.
func bars(values []float64, width int) []string {
	values, zero := scale(values, float64(width-1))
	drawn := make([]string, len(values))
	indent := int(math.Ceil(zero))
	for i, value := range values {
		switch {
		case value < 0:
			drawn[i] = padLeft(strings.Repeat("░", max(1, int(math.Round(-value)))), indent)
		case value > 0:
			length := max(1, int(math.Round(value*8)))
			drawn[i] = strings.Repeat(" ", indent) + strings.Repeat("█", length/8) + eighths[length%8]
		}
	}
	return drawn
}

// trendLine draws a sparkline between the names of its first and last period.
func (s Screen) trendLine(periods []string, values []float64) string {
	first, last := periods[0], periods[len(periods)-1]
	width := longestSparkline
	if s.Width > 0 {
		width = min(width, s.Width-ansi.StringWidth(margin+first+gap+gap+last))
	}
	if width < shortestBar {
		return ""
	}
	return margin + s.paint(quiet, first) + gap + s.paint(accent, sparkline(values, width)) + gap + s.paint(quiet, last) + "\n"
}

// sparkline draws values from zero up, so that a small wobble does not look like a swing. When
// there are more values than cells, neighbours are averaged.
func sparkline(values []float64, width int) string {
	var points []float64
	for neighbours := range slices.Chunk(values, (len(values)+width-1)/width) {
		points = append(points, mean(neighbours))
	}
	points, zero := scale(points, float64(len(levels)-1))
	var line strings.Builder
	for _, point := range points {
		level := ' '
		if !math.IsNaN(point) {
			level = levels[int(math.Round(zero+point))]
		}
		line.WriteString(strings.Repeat(string(level), min(2, width/len(points))))
	}
	return line.String()
}

// scale fits the values and zero into a span, and tells how far into the span zero lies. NaN stays NaN.
func scale(values []float64, span float64) (scaled []float64, zero float64) {
	var below, above float64
	for _, value := range values {
		if !math.IsNaN(value) {
			below, above = max(below, -value), max(above, value)
		}
	}
	largest := max(below, above)
	if largest == 0 {
		return values, 0
	}
	// Dividing by the largest first keeps huge and tiny numbers finite.
	unit := span / (below/largest + above/largest)
	for _, value := range values {
		scaled = append(scaled, value/largest*unit)
	}
	return scaled, below / largest * unit
}

func mean(values []float64) float64 {
	known := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(known) == 0 {
		return math.NaN()
	}
	total := 0.0
	for _, value := range known {
		total += value / float64(len(known))
	}
	return min(max(total, -math.MaxFloat64), math.MaxFloat64)
}
