package server

import (
	"bufio"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzhttp"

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
	snapshot, err := onJob(r, s.store.Snapshot)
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
	if file.matches(r.Header.Values("If-None-Match")) {
		w.Header().Set("ETag", file.etag())
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	body := &downloadBody{reply: w, file: file, plain: !r.ProtoAtLeast(1, 1)}
	if r.Method == http.MethodHead {
		body.start()
		return nil
	}
	if !r.ProtoAtLeast(1, 1) && file.size == 0 {
		if err := file.write((*byteCounter)(&body.file.size)); err != nil {
			return err
		}
	}
	buffer := bufio.NewWriterSize(body, 64<<10)
	err := file.write(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	if err == nil || !body.started {
		return err
	}
	if r.Context().Err() == nil { // net/http ends the context when a write to the client fails
		s.logFailure(r, err)
	}
	panic(http.ErrAbortHandler)
}

// etag is weak because the same content may be sent with gzip or without.
func (d download) etag() string { return `W/"` + d.tag + `"` }

func (d download) matches(ifNoneMatch []string) bool {
	for tag := range strings.SplitSeq(strings.Join(ifNoneMatch, ","), ",") {
		if tag = strings.TrimSpace(tag); tag == "*" || tag == d.etag() || "W/"+tag == d.etag() {
			return true
		}
	}
	return false
}

// downloadBody sets a download's headers only when there is something to send.
type downloadBody struct {
	reply   http.ResponseWriter
	file    download
	plain   bool // compression would take the length away
	started bool
}

func (b *downloadBody) start() {
	b.started = true
	b.reply.Header().Set("Content-Type", b.file.contentType)
	b.reply.Header().Set("ETag", b.file.etag())
	if b.plain {
		b.reply.Header().Set(gzhttp.HeaderNoCompression, "1")
	}
	if b.file.size > 0 {
		b.reply.Header().Set("Content-Length", strconv.FormatInt(b.file.size, 10))
	}
}

func (b *downloadBody) Write(p []byte) (int, error) {
	if !b.started {
		b.start()
	}
	return b.reply.Write(p)
}

type byteCounter int64

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}
