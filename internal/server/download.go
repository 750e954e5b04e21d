package server

import (
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzhttp"

	"warpath/internal/safefile"
	"warpath/internal/store"
)

// download describes a reply that is streamed.
type download struct {
	contentType string
	tag         string // changes whenever the content does
	size        int64  // 0 if it is not known beforehand
	write       func(io.Writer) error
}

// sendDownload streams what describe makes of a snapshot of the request's job, unless an
// option was wrong. A snapshot holds a connection to the database, so only a few are open at once.
func (s *Server) sendDownload(w http.ResponseWriter, r *http.Request, given *options, describe func(*store.Snapshot) (download, error)) error {
	if given.err != nil {
		return given.err
	}
	if err := s.downloads.enter(r.Context(), 1); err != nil {
		return err
	}
	defer s.downloads.leave(1)
	snapshot, err := onJob(r, s.Store.Snapshot)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	file, err := describe(snapshot)
	if err != nil {
		return err
	}
	return s.stream(w, r, file)
}

// stream sends a download, or a 304. A failure before the first byte has
// gone out is returned. A later one breaks the connection, which is the only way
// left to tell the client that it does not have the whole.
//
// In HTTP/1.0, which nginx speaks to its upstream by default, a broken connection
// looks like the end of the reply unless that has a length. So there write runs
// twice, first to measure, and must produce the same each time.
func (s *Server) stream(w http.ResponseWriter, r *http.Request, file download) error {
	etag := `W/"` + file.tag + `"` // weak, because the same content may be sent with gzip or without
	if matches(r.Header.Values("If-None-Match"), etag) {
		w.Header().Set("ETag", etag)
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	if !r.ProtoAtLeast(1, 1) {
		w.Header().Set(gzhttp.HeaderNoCompression, "1") // which would take the length away
		if file.size == 0 && r.Method != http.MethodHead {
			if err := file.write((*byteCounter)(&file.size)); err != nil {
				return err
			}
		}
	}
	w.Header().Set("Content-Type", file.contentType)
	w.Header().Set("ETag", etag)
	if file.size > 0 {
		w.Header().Set("Content-Length", strconv.FormatInt(file.size, 10))
	}
	if r.Method == http.MethodHead {
		return nil
	}

	var sent byteCounter
	switch err := safefile.Buffered(io.MultiWriter(&sent, w), file.write); {
	case err == nil:
		return nil
	case sent == 0:
		w.Header().Del("ETag")
		w.Header().Del("Content-Length")
		return err
	case r.Context().Err() == nil: // net/http ends the context when a write to the client fails
		s.logFailure(r, err)
	}
	panic(http.ErrAbortHandler)
}

func matches(ifNoneMatch []string, etag string) bool {
	for tag := range strings.SplitSeq(strings.Join(ifNoneMatch, ","), ",") {
		if tag = strings.TrimSpace(tag); tag == "*" || tag == etag || "W/"+tag == etag {
			return true
		}
	}
	return false
}

type byteCounter int64

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}
