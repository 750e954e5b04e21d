package server

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"time"

	"warpath/internal/job"
)

func (s *Server) watchJob(w http.ResponseWriter, r *http.Request, _ *options) error {
	shown, err := onJob(r, s.Store.Job)
	if err != nil {
		return err
	}
	// An EventSource reconnects whenever a stream ends, with the last id that it saw, until it gets a 204.
	text, id := event(shown)
	if id != "" && id == r.Header.Get("Last-Event-ID") {
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the events back
	if r.Method == http.MethodHead {
		return nil
	}
	heartbeat := time.Tick(s.limits.heartbeat)
	for open := send(w, text); open && shown.State == job.Running; {
		look := s.feed.next(shown.ID)
		select {
		case <-look.done:
			latest := look.jobs[shown.ID]
			if open = latest != nil || look.err != nil; latest != nil && *latest != shown { // a stream outlasts the database's absence
				text, _ = event(*latest)
				shown, open = *latest, send(w, text)
			}
		case <-heartbeat:
			open = send(w, ":\n\n")
		case <-s.feed.ended:
			open = false
		case <-r.Context().Done():
			open = false
		}
	}
	return nil
}

// event gives a job's event. If the job has ended it has an id, which changes when the data does.
func event(j job.Job) (text, id string) {
	data, _ := json.Marshal(wireJob(j)) // a job always marshals, and to one line
	if j.State == job.Running {
		return fmt.Sprintf("data: %s\n\n", data), ""
	}
	id = fmt.Sprintf("%08x", crc32.ChecksumIEEE(data))
	return fmt.Sprintf("data: %s\nid: %s\n\n", data, id), id
}

// send writes to an event stream, and reports whether its listener is still there.
func send(w http.ResponseWriter, text string) bool {
	_, err := io.WriteString(w, text)
	return err == nil && http.NewResponseController(w).Flush() == nil
}
