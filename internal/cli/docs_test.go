package cli

import (
	"os"
	"regexp"
	"slices"
	"testing"
)

func TestDocsAndCommandLineAgree(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	documented := regexp.MustCompile(`--[a-z][a-z-]*|ASSAY_[A-Z_]+|\bassay [a-z]+`).FindAllString(string(page), -1)

	offered := []string{"--help", "ASSAY_MODEL_KEY", "ASSAY_ROUTER_MODEL_KEY", // secrets have no flag
		"ASSAY_DATABASE_URL", "ASSAY_BUCKET_URL",
		"ASSAY_EMBEDDING_MODEL_KEY", "ASSAY_ERP_TOKEN", "ASSAY_SWITCHES_KEY",
		"ASSAY_SECRET_KEY", "ASSAY_METRICS_TOKEN", "ASSAY_OIDC_CLIENT_SECRET", "ASSAY_SMTP_PASSWORD"}
	for _, command := range newParser().Model.Children {
		offered = append(offered, "assay "+command.Name)
	}
	for _, command := range newParser().Model.Leaves(false) {
		for _, flag := range command.Flags {
			offered = append(append(offered, "--"+flag.Name), flag.Envs...)
		}
	}
	for _, name := range offered {
		if !slices.Contains(documented, name) {
			t.Errorf("docs/cli.md does not mention %s", name)
		}
	}
	for _, name := range documented {
		if !slices.Contains(offered, name) {
			t.Errorf("docs/cli.md mentions %s, which the command line does not have", name)
		}
	}
}
