package rank

import "math/bits"

// Signs keeps one bit of each dimension of a vector: 48 bytes for 384 dimensions.
func Signs(vector []float32) []byte {
	signs := make([]byte, (len(vector)+7)/8)
	for i, value := range vector {
		if value > 0 {
			signs[i/8] |= 1 << (i % 8)
		}
	}
	return signs
}

// SameSigns reports whether two are of one vector, but for rounding. Unrelated models agree on half.
func SameSigns(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	differing := 0
	for i := range a {
		differing += bits.OnesCount8(a[i] ^ b[i])
	}
	return differing <= len(a)*8/10
}

// Nearest returns the passages whose signs agree most with a vector: a shortlist to measure exactly.
// Every document on the shelves must have signs of that vector's size.
func Nearest(shelves []*Shelf, vector []float32, count int) []Place {
	// sums[i][b] is the product of the vector's i-th eight dimensions with the signs b.
	sums := make([][256]float32, (len(vector)+7)/8)
	for i := range sums {
		for b := 1; b < 256; b++ {
			if dimension := 8*i + bits.TrailingZeros8(uint8(b)); dimension < len(vector) {
				sums[i][b] = sums[i][b&(b-1)] + vector[dimension]
			}
		}
	}
	best := leaders{count: count}
	for shelf, s := range shelves {
		for _, document := range s.documents {
			for number := range document.passages {
				var product float32
				for i, b := range document.signs[number*len(sums):][:len(sums)] {
					product += sums[i][b]
				}
				best.offer(Place{shelf, document.first + number}, product)
			}
		}
	}
	return best.places
}
