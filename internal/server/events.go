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
	shown, err := onJob(r, s.store.Job)
	if err != nil {
		return err
	}
	// An EventSource reconnects whenever a stream ends, with the last id that it saw, until it gets a 204.
	if _, id := event(shown); id != "" && id == r.Header.Get("Last-Event-ID") {
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the events back
	if r.Method == http.MethodHead {
		return nil
	}
	updates, leave := s.feed.listen(shown.ID)
	defer leave()
	heartbeat := time.NewTicker(s.limits.heartbeat)
	defer heartbeat.Stop()

	for open := sendJob(w, shown); open && shown.State == job.Running; {
		select {
		case latest, exists := <-updates:
			if open = exists; open && latest != shown {
				shown, open = latest, sendJob(w, latest)
			}
		case <-heartbeat.C:
			open = send(w, ":\n\n")
		case <-s.feed.ended:
			open = false
		case <-r.Context().Done():
			open = false
		}
	}
	return nil
}

// event gives a job's data, and an id if the job has ended, which changes when the data does.
func event(j job.Job) (data []byte, id string) {
	data, _ = json.Marshal(wireJob(j)) // a job always marshals, and to one line
	if j.State != job.Running {
		id = fmt.Sprintf("%08x", crc32.ChecksumIEEE(data))
	}
	return data, id
}

func sendJob(w http.ResponseWriter, j job.Job) bool {
	data, id := event(j)
	if id == "" {
		return send(w, fmt.Sprintf("data: %s\n\n", data))
	}
	return send(w, fmt.Sprintf("data: %s\nid: %s\n\n", data, id))
}

// send writes to an event stream, and reports whether its listener is still there.
func send(w http.ResponseWriter, text string) bool {
	_, err := io.WriteString(w, text)
	return err == nil && http.NewResponseController(w).Flush() == nil
}
