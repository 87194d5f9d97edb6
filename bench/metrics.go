package main

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"time"
)

func (c caller) metric(name string) (float64, error) {
	reply, err := c.client.Get(c.address + "/metrics")
	if err != nil {
		return 0, err
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	found := regexp.MustCompile(`(?m)^` + name + ` (\S+)`).FindSubmatch(text)
	if found == nil {
		return 0, errors.Join(err, fmt.Errorf("the server's metrics lack %s", name))
	}
	return strconv.ParseFloat(string(found[1]), 64)
}

func (c caller) residentMB() (float64, error) {
	bytes, err := c.metric("process_resident_memory_bytes")
	return bytes / 1e6, err
}

// awaitRest returns once the server has used next to no processor time for two seconds.
func (c caller) awaitRest() error {
	for before := -1.0; ; time.Sleep(2 * time.Second) {
		used, err := c.metric("process_cpu_seconds_total")
		if err != nil || used-before < 0.1 {
			return err
		}
		before = used
	}
}
