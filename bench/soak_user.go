package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"time"
)

// user works a server in rounds. After a request fails, it keeps the error and sends no other.
type user struct {
	caller
	model           *scripted
	demo, monitor   string
	round, requests int
	err             error
}

// receipt is the little that a user reads of any reply.
type receipt struct {
	ID, Status, State string
	Thread            string `json:"thread_id"`
	Items             []receipt
}

func (u *user) settleIn() {
	for _, source := range u.do(http.MethodGet, "/sources", nil).Items {
		u.demo = u.imported(source.ID)
	}
	u.monitor = u.do(http.MethodPost, "/monitors", object{"answer_id": u.answer(u.demo, object{"question": "sales by region"}).ID,
		"condition": object{"kind": "rows"}, "schedule": object{"every": "hour", "at": "00:00", "zone": "UTC"}}).ID
}

// work is one round: what an analyst does all day, and one of the rarer things.
func (u *user) work() {
	u.round++
	top := u.answer(u.demo, object{"question": fmt.Sprintf("top %d customers by sales last year", 2+u.round%200)})
	u.answer(u.demo, object{"question": "by quantity instead", "thread_id": top.Thread})
	u.answer(u.demo, object{"question": questions[u.round%len(questions)]})
	u.answer(u.demo, object{"sql": fmt.Sprintf("SELECT count(*) + %d FROM dim_orders", u.round)})
	for _, path := range []string{"/threads", "/threads/" + top.Thread, "/notices", "/answers/" + top.ID + "/download?format=xlsx"} {
		u.do(http.MethodGet, path, nil)
	}
	rare := []func(){u.upload, u.askTheModel, u.writeReport, u.walkAway, u.watch}
	rare[u.round%len(rare)]()
}

// upload takes a source through its whole life.
func (u *user) upload() {
	var content bytes.Buffer
	form := multipart.NewWriter(&content)
	file, _ := form.CreateFormFile("file", "stock.csv") // a buffer takes every write
	fmt.Fprintln(file, "part,amount")
	for i := range 2000 {
		fmt.Fprintf(file, "Part %d,%d\n", i, i+u.round)
	}
	_ = form.Close()
	id := u.imported(u.read(u.open(http.MethodPost, "/sources", &content, "Content-Type", form.FormDataContentType())).ID)
	u.answer(id, object{"question": "total amount by part"})
	u.answer(id, object{"sql": "SELECT max(amount) FROM stock"})
	u.do(http.MethodDelete, "/sources/"+id, nil)
}

func (u *user) askTheModel() {
	u.model.expect(fmt.Sprintf("SELECT count(*) - %d AS orders FROM dim_orders", u.round))
	u.answer(u.demo, object{"question": "ponder the meaning of it"})
}

func (u *user) writeReport() {
	id := u.do(http.MethodPost, "/analyses", object{"objective": "Raise sales.", "sources": []string{u.demo}}).ID
	u.answer(u.demo, object{"question": "monthly sales in 2025", "subject": object{"kind": "analysis", "id": id}})
	u.do(http.MethodPost, "/analyses/"+id+"/reports", nil)
	u.do(http.MethodGet, "/analyses/"+id+"/reports/1/file?format=pdf", nil)
}

// walkAway drops a stream as it begins.
func (u *user) walkAway() {
	question := strings.NewReader(`{"question": "forecast sales for the next 3 months"}`)
	if reply := u.open(http.MethodPost, "/ask", question, "Accept", "text/event-stream"); reply != nil {
		u.err = reply.Close()
	}
}

func (u *user) watch() {
	u.do(http.MethodPost, "/monitors/"+u.monitor+"/runs", nil)
	u.do(http.MethodGet, "/answers/"+u.answer(u.demo, object{"question": "sales by region"}).ID+"/charts/0/png", nil)
}

func (u *user) imported(id string) string {
	for u.do(http.MethodGet, "/sources/"+id, nil).State == "importing" {
		time.Sleep(200 * time.Millisecond)
	}
	return id
}

func (u *user) answer(source string, request object) receipt {
	if request["subject"] == nil {
		request["sources"] = []string{source}
	}
	got := u.do(http.MethodPost, "/ask", request)
	if u.err == nil && got.Status != "answered" {
		u.err = fmt.Errorf("%v gave the status %s", request, got.Status)
	}
	return got
}

func (u *user) do(method, path string, body object) receipt {
	var text []byte
	if body != nil {
		text, _ = json.Marshal(body)
	}
	return u.read(u.open(method, path, bytes.NewReader(text), "Content-Type", "application/json"))
}

func (u *user) read(reply io.ReadCloser) (got receipt) {
	if reply == nil {
		return got
	}
	defer reply.Close()
	var text []byte
	text, u.err = io.ReadAll(reply)
	_ = json.Unmarshal(text, &got) // a download is no JSON
	return got
}

// open returns the body of a success, or nil.
func (u *user) open(method, path string, body io.Reader, header, value string) io.ReadCloser {
	var request *http.Request
	if u.err == nil {
		request, u.err = http.NewRequest(method, u.address+"/api/v1"+path, body)
	}
	if u.err != nil {
		return nil
	}
	request.Header.Set("Authorization", "Bearer "+u.token)
	request.Header.Set(header, value)
	u.requests++
	reply, err := u.client.Do(request)
	if u.err = err; err != nil {
		return nil
	}
	if reply.StatusCode >= http.StatusMultipleChoices {
		defer reply.Body.Close()
		text, _ := io.ReadAll(reply.Body)
		u.err = fmt.Errorf("%s %s gave %s: %s", method, path, reply.Status, text)
		return nil
	}
	return reply.Body
}
