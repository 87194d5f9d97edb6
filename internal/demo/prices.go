package demo

import (
	"math"
	"slices"
)

const (
	// Prices and costs rise each January.
	yearlyRise     = 1.03
	bulkFactor     = 0.96
	contractFactor = 0.84
)

// tiers are those with prices of their own. Tier C pays the general price.
var (
	tiers       = []string{"A", "B"}
	tierFactors = map[string]float64{"": 1, "A": 0.9, "B": 0.95, "C": 1}
)

// inYear turns an amount at this year's level into whole cents at another year's.
func (w *world) inYear(amount float64, year int) int64 {
	return int64(math.Round(amount * math.Pow(yearlyRise, float64(year-w.today.Year()))))
}

func (w *world) tierPrice(p *product, tier string, quantity, year int) int64 {
	price := p.price * tierFactors[tier]
	if quantity >= p.bulk {
		price *= bulkFactor
	}
	return w.inYear(price, year)
}

func (w *world) contractPrice(p *product, year int) int64 {
	return w.inYear(p.price*contractFactor, year)
}

// priceFor follows the price list: a contract beats a tier, and then the highest break reached applies.
func (w *world) priceFor(c *customer, p *product, quantity, year int) int64 {
	if slices.Contains(c.contracts, p) {
		return w.contractPrice(p, year)
	}
	return w.tierPrice(p, c.tier, quantity, year)
}

// stagePrices writes the price list, from the same functions that price the orders.
func (w *world) stagePrices(s *staging) {
	for year := w.first.Year(); year <= w.today.Year(); year++ {
		for _, p := range slices.Concat(w.products...) {
			for _, tier := range append([]string{""}, tiers...) {
				for _, quantity := range []int{1, p.bulk} {
					s.add("prices", p.id, "", tier, quantity, w.tierPrice(p, tier, quantity, year), p.unit, year)
				}
			}
		}
		for _, c := range w.customers {
			for i, p := range c.contracts {
				if slices.Index(c.contracts, p) == i {
					s.add("prices", p.id, c.id, "", 1, w.contractPrice(p, year), p.unit, year)
				}
			}
		}
	}
}
