package demo

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestStoriesHoldInOtherSeasons(t *testing.T) {
	t.Parallel()
	for _, day := range []time.Time{time.Date(2027, time.July, 1, 0, 0, 0, 0, time.UTC), time.Date(2028, time.December, 31, 0, 0, 0, 0, time.UTC)} {
		checkStories(t, open(t, Options{Today: day}), day)
	}
}

func checkStories(t *testing.T, d opened, day time.Time) {
	stories, err := StoriesOf(Options{Today: day})
	if err != nil {
		t.Fatal(err)
	}
	checkQuiet(t, d, stories, day)
	checkUnderpricing(t, d, stories)
	checkShortage(t, d, stories)
}

// The quiet customers are the dormant ones with the most sales at risk.
func checkQuiet(t *testing.T, d opened, s Stories, day time.Time) {
	got := value[string](t, d, `WITH
		days AS (SELECT DISTINCT customer_id, order_date FROM dim_orders),
		gaps AS (SELECT *, order_date - lag(order_date) OVER (PARTITION BY customer_id ORDER BY order_date) AS gap FROM days),
		dormant AS (SELECT customer_id, max(order_date) AS last_order FROM gaps GROUP BY 1
			HAVING count(*) >= 3 AND ?::DATE - last_order > greatest(60, 3 * median(gap)))
		SELECT string_agg(name, ', ' ORDER BY name) FROM (
			SELECT name FROM dormant JOIN fact_order_lines USING (customer_id) JOIN dim_customers USING (customer_id)
			WHERE order_date > last_order - 365 GROUP BY name ORDER BY sum(extended_price) DESC LIMIT ?)`, day, len(s.Quiet))
	var names []string
	for _, c := range s.Quiet {
		names = append(names, c.Name)
		if last := value[time.Time](t, d, `SELECT max(order_date) FROM dim_orders WHERE customer_id = ?`, c.ID); !last.Before(c.Since) {
			t.Errorf("%s ordered on %v", c.Name, last)
		}
	}
	if slices.Sort(names); got != strings.Join(names, ", ") {
		t.Errorf("dormant: got %s, want %v", got, names)
	}
}

func checkUnderpricing(t *testing.T, d opened, s Stories) {
	story := s.Underpricing
	got := value[string](t, d, pricedLines+`SELECT string_agg(DISTINCT sales_rep || ' ' || (order_date >= ?::DATE))
		FROM priced WHERE unit_price < 0.95 * applied OR unit_price < unit_cost`, story.Since)
	if got != story.Rep+" true" {
		t.Errorf("underpriced lines: got %q, want only %+v", got, story)
	}
	lowest := value[string](t, d, `SELECT sales_rep FROM fact_order_lines JOIN dim_customers USING (customer_id)
		WHERE order_date >= ?::DATE GROUP BY 1 ORDER BY sum(quantity * unit_cost) / sum(extended_price) DESC LIMIT 1`, story.Since)
	if lowest != story.Rep {
		t.Errorf("the lowest margin is %s's", lowest)
	}
}

// In the last full quarter the region fell furthest, and would not have fallen but for one category.
func checkShortage(t *testing.T, d opened, s Stories) {
	story := s.Shortage
	const growth = `WITH growth AS (SELECT region,
		sum(extended_price) FILTER (date_trunc('quarter', order_date) = $1::DATE) /
		sum(extended_price) FILTER (date_trunc('quarter', order_date) = $1::DATE - INTERVAL 1 YEAR) - 1 AS change
		FROM fact_order_lines JOIN dim_customers USING (customer_id) JOIN dim_products USING (item_id) WHERE category <> $2 GROUP BY 1) `
	if worst := value[string](t, d, growth+`SELECT arg_min(region, change) FROM growth`, story.Since, ""); worst != story.Region {
		t.Errorf("%s fell furthest", worst)
	}
	change := func(without string) float64 {
		return value[float64](t, d, growth+`SELECT change FROM growth WHERE region = $3`, story.Since, without, story.Region)
	}
	if all, rest := change(""), change(story.Category); all > -0.2 || rest < -0.02 {
		t.Errorf("the region changed by %.2f, and by %.2f without the category", all, rest)
	}
	stock := value[int](t, d, `SELECT sum(qty_on_hand)::BIGINT FROM dim_inventory JOIN dim_products USING (item_id)
		WHERE location_id = ? AND category = ?`, story.Warehouse, story.Category)
	if stock != 0 {
		t.Errorf("the warehouse holds %d", stock)
	}
}

// The manual's queries must run, and show the stories that it tells.
func checkManual(t *testing.T, d opened) {
	page, err := os.ReadFile("../../docs/demo.md")
	if err != nil {
		t.Fatal(err)
	}
	s, _ := StoriesOf(Options{Today: today})
	shown := []string{s.Quiet[0].Name, "[{'sales_rep': " + s.Underpricing.Rep, "'electrical': 0.00"}
	queries := regexp.MustCompile("(?s)```sql(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(queries) != len(shown) {
		t.Fatalf("the page has %d queries", len(queries))
	}
	for i, query := range queries {
		if got := value[string](t, d, "SELECT list(r)::TEXT FROM ("+query[1]+") r"); !strings.Contains(got, shown[i]) {
			t.Errorf("query %d gave %s, without %s", i+1, got, shown[i])
		}
	}
}
