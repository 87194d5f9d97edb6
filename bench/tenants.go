package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"time"
)

var (
	tenantCount = flag.Int("sized-tenants", 30, "organizations that the tenants part makes")
	tenantMB    = flag.Int64("tenant-mb", 10, "size of each one's CSV")
)

// tenancy is some organizations on one Postgres and one bucket, each with one uploaded CSV.
type tenancy struct {
	*backing
	tokens []string
}

// measureTenants gives the costs that docs/deployment.md sizes from. It counts processor time, so a busy machine serves.
func (b bench) measureTenants() (err error) {
	if os.Getenv("ASSAY_TEST_POSTGRES_URL") == "" || os.Getenv("ASSAY_TEST_S3_URL") == "" {
		fmt.Print("\nThe tenants part is skipped. Run it as: .ci/buckets .ci/postgres go run ./bench -only tenants\n")
		return nil
	}
	path := filepath.Join(b.dir, "orders.csv")
	sum, err := writeOrders(path, *tenantMB*1e6)
	if err != nil {
		return err
	}
	var t tenancy
	if t.backing, err = openBacking(context.Background()); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.close()) }()
	b.env = t.env
	fmt.Printf("\n| %d tenants, each with %d MB of CSV in %d rows | cost |\n| --- | --: |\n", *tenantCount, *tenantMB, sum.rows)
	first, second := filepath.Join(b.dir, "first"), filepath.Join(b.dir, "second")
	for _, stage := range []struct {
		home string
		use  func(caller) error
	}{
		{first, func(c caller) error { return t.onboard(c, path) }},
		{second, func(c caller) error { return t.open(c, "with an empty cache") }},
		{second, func(c caller) error { return t.converse(c, second) }},
	} {
		if err := b.serving(stage.home, nil, stage.use); err != nil {
			return err
		}
	}
	return nil
}

// onboard makes the organizations, and has each upload its file.
func (t *tenancy) onboard(c caller, path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, err := t.usage(c)
	if err != nil {
		return err
	}
	fmt.Printf("| memory of an idle server | %.0f MB |\n", before.residentMB)
	for range *tenantCount {
		if c.token, err = addOrganization(t.store); err == nil {
			err = c.uploadAndAwait(content)
		}
		if t.tokens = append(t.tokens, c.token); err != nil {
			return err
		}
	}
	each, err := t.since(before, c, len(t.tokens))
	fmt.Printf("| upload and import | %.0f ms of CPU |\n| Postgres for a tenant | %.1f KB |\n", each.serverMS, each.storeKB)
	return err
}

func (c caller) uploadAndAwait(content []byte) error {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormFile("file", "orders.csv") // a buffer takes every write
	_, _ = part.Write(content)
	_ = form.Close()
	request, err := http.NewRequest(http.MethodPost, c.address+"/api/v1/sources", &body)
	if err != nil {
		return err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + c.token}, "Content-Type": {form.FormDataContentType()}}
	reply, err := c.client.Do(request)
	if err != nil {
		return err
	}
	for _ = reply.Body.Close(); ; time.Sleep(250 * time.Millisecond) {
		listed, err := c.send(http.MethodGet, "/sources", nil)
		if err != nil || !bytes.Contains(listed.output, []byte(`"importing"`)) {
			if err == nil && !bytes.Contains(listed.output, []byte(`"ready"`)) {
				err = fmt.Errorf("the upload gave %s, and then %s", reply.Status, listed.output)
			}
			return err
		}
	}
}

// askAll puts some questions to each tenant in turn, and returns what one answer costs.
func (t *tenancy) askAll(c caller, asked []string) (usage, error) {
	before, err := t.usage(c)
	for _, question := range asked {
		for i := 0; i < len(t.tokens) && err == nil; i++ {
			c.token = t.tokens[i]
			_, err = c.ask(question)
		}
	}
	if err != nil {
		return usage{}, err
	}
	return t.since(before, c, len(asked)*len(t.tokens))
}

func (t *tenancy) open(c caller, how string) error {
	each, err := t.askAll(c, questions[:1])
	fmt.Printf("| first answer on a server %s | %.0f ms of CPU |\n", how, each.serverMS)
	return err
}

// converse runs on a server that has each tenant on its disk, and none in memory.
func (t *tenancy) converse(c caller, home string) error {
	idle, err := t.usage(c)
	if err == nil {
		err = t.open(c, "that has the import on disk")
	}
	if err != nil {
		return err
	}
	asked := questions[1:]
	for n := range *runs { // No cache of results can serve these.
		asked = append(asked[:len(asked):len(asked)], fmt.Sprintf("top %d products by sales last year", n+2))
	}
	answer, err := t.askAll(c, asked)
	if err != nil {
		return err
	}
	tenant, err := t.since(idle, c, len(t.tokens))
	fmt.Printf("| a warm answer | %.1f ms of CPU, and %.1f ms in Postgres |\n| Postgres for a turn | %.1f KB |\n",
		answer.serverMS, answer.postgresMS, answer.storeKB)
	fmt.Printf("| memory for a warm tenant | %.1f MB |\n", tenant.residentMB)
	for _, cache := range []string{"sources", "bucket"} {
		fmt.Printf("| disk for a tenant in cache/%s | %.1f MB |\n", cache,
			float64(bytesUnder(filepath.Join(home, "cache", cache)))/1e6/float64(len(t.tokens)))
	}
	return err
}

func bytesUnder(folder string) (total int64) {
	_ = filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			total += info.Size()
		}
		return nil
	})
	return total
}
