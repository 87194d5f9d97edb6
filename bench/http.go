package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const crowd = 100

var printedAddress = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// caller asks a running server with an API token, over connections that it keeps open.
type caller struct {
	address, token string
	client         *http.Client
}

// measureHTTP times instant answers from a server on the demo, each in a new thread that is stored.
func (b bench) measureHTTP() error {
	return b.serving(filepath.Join(b.dir, "server"), []string{"--demo"}, caller.report)
}

// serving runs a server for as long as use takes.
func (b bench) serving(home string, sources []string, use func(caller) error) (err error) {
	token, err := timed(b.assay, "token", "create", "--home", home)
	if err != nil {
		return err
	}
	server := exec.Command(b.assay, append([]string{"serve", "--listen", "127.0.0.1:0", "--home", home,
		"--today", today, "--planner", "instant"}, sources...)...)
	server.Stderr, server.Env = os.Stderr, slices.Concat(os.Environ(), []string{"ASSAY_RESULT_CACHE=off"}, b.env)
	printed, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Process.Signal(os.Interrupt), server.Wait()) }()
	greeting, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		return fmt.Errorf("the server printed no address: %w", err)
	}
	c := caller{printedAddress.FindString(greeting), string(bytes.TrimSpace(token.output)),
		&http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: crowd}}}
	defer c.client.CloseIdleConnections()
	return use(c)
}

func (c caller) report() error {
	if _, err := c.ask(questions[0]); err != nil { // the first opens the data
		return err
	}
	fmt.Print("\n| over HTTP, on the demo | callers | median ms | p95 ms | answers a second |\n| --- | --: | --: | --: | --: |\n")
	for _, question := range questions {
		if err := c.measure(question, 1, slices.Repeat([]string{question}, *runs)); err != nil {
			return err
		}
	}
	// No cache of results can serve these.
	fresh := make([]string, *runs)
	for i := range fresh {
		fresh[i] = fmt.Sprintf("top %d products by sales last year", i+2)
	}
	if err := c.measure("top N products by sales last year, never the same N", 1, fresh); err != nil {
		return err
	}
	return c.measure("the first four in turn", crowd, slices.Repeat(questions, *runs))
}

// measure has each of some callers ask all the questions, one after another.
func (c caller) measure(name string, callers int, asked []string) error {
	samples, start := make([]sample, callers*len(asked)), time.Now()
	var all errgroup.Group
	for who := range callers {
		all.Go(func() (err error) {
			for i := 0; i < len(asked) && err == nil; i++ {
				samples[who*len(asked)+i], err = c.ask(asked[i])
			}
			return err
		})
	}
	if err := all.Wait(); err != nil {
		return err
	}
	milliseconds := func(fraction float64) float64 { return 1000 * percentile(samples, fraction).Seconds() }
	fmt.Printf("| %s | %d | %.1f | %.1f | %.0f |\n", name, callers, milliseconds(0.5), milliseconds(0.95),
		float64(len(samples))/time.Since(start).Seconds())
	return nil
}

// post asks a question or runs SQL, as field says.
func (c caller) post(field, text string) (sample, error) {
	body, err := json.Marshal(map[string]string{field: text})
	if err != nil {
		return sample{}, err
	}
	return c.send(http.MethodPost, "/ask", body)
}

func (c caller) ask(question string) (sample, error) {
	answered, err := c.post("question", question)
	if err == nil {
		_, err = answered.rows()
	}
	return sample{elapsed: answered.elapsed}, err
}

func (c caller) send(method, path string, body []byte) (sample, error) {
	request, err := http.NewRequest(method, c.address+"/api/v1"+path, bytes.NewReader(body))
	if err != nil {
		return sample{}, err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	start := time.Now()
	reply, err := c.client.Do(request)
	if err != nil {
		return sample{}, err
	}
	defer reply.Body.Close()
	output, err := io.ReadAll(reply.Body)
	if err == nil && reply.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s gave %s: %s", path, reply.Status, output)
	}
	return sample{output: output, elapsed: time.Since(start)}, err
}
