package main

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// drawnPage resolves once the page has been at rest for three frames, and rejects if it shows a failure.
const drawnPage = `(async () => {
	for (let calm = 0; calm < 3; await new Promise(requestAnimationFrame))
		calm = document.querySelector('main h1') && !document.querySelector('[aria-busy=true]') ? calm + 1 : 0;
	if (document.querySelector('main [role=alert]:not(:empty)')) throw Error(document.querySelector('main').innerText);
	return true;
})()`

// visit times pages, by their names, in Chromium: from the address to the end of all loading.
func (t *timesheet) visit(paths map[string]string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.StartTimeout(time.Minute), chromedp.WSURLReadTimeout(time.Minute))
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	ctx, release := chromedp.NewExecAllocator(ctx, options...)
	defer release()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	open := func(path string) {
		if t.err == nil {
			t.err = chromedp.Do(ctx, chromedp.Navigate(t.address+path))
		}
		if t.err == nil {
			_, t.err = chromedp.Run(ctx, chromedp.Evaluate[bool](drawnPage, chromedp.EvalAwaitPromise))
		}
	}
	startErr := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800))
	_, err := chromedp.Call(ctx, network.SetExtraHTTPHeaders,
		network.SetExtraHTTPHeadersParams{Headers: network.Headers{"Authorization": "Bearer " + t.token}})
	t.err = errors.Join(t.err, startErr, err)
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		t.request(name, 3, func() { open(paths[name]) })
	}
}
