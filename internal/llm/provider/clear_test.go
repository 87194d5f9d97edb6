package provider

import "testing"

func TestInTheClear(t *testing.T) {
	t.Parallel()
	for address, want := range map[string]bool{
		"http://gpu.example:8000/v1": true, "http://192.0.2.1": true,
		"https://gpu.example": false, "http://localhost:11434": false, "http://127.0.0.1:8080": false, "http://[::1]:8080": false,
	} {
		if got := inTheClear(address); got != want {
			t.Errorf("%s: got %v", address, got)
		}
	}
}
