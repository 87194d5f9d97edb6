package lake

import (
	"testing"

	"assay/internal/engine"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild()
	m.Run()
}
