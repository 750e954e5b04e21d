package api

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"time"
)

// mostBusy is how long a request goes on being repeated while the service is busy.
const mostBusy = 5 * time.Minute

type request struct {
	method string
	path   string // escaped
	query  query
	header http.Header
	body   io.Reader
	files  []File // sent as a form, in place of a body
}

// query is a request's parameters. Those with no value are left out.
type query map[string]string

func (q query) encode() string {
	values := url.Values{}
	for name, value := range q {
		if value != "" {
			values.Set(name, value)
		}
	}
	return values.Encode()
}

// prepare makes the HTTP request. If its body can be sent more than once, it has a GetBody.
func (c *Client) prepare(ctx context.Context, r request) (*http.Request, error) {
	target := c.server.JoinPath(r.path)
	target.RawQuery = r.query.encode()
	req, err := http.NewRequestWithContext(ctx, r.method, target.String(), r.body)
	if err != nil {
		return nil, err
	}
	maps.Copy(req.Header, r.header)
	if c.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.token)
	}
	if r.files != nil {
		setForm(req, r.files)
	} else if file, ok := r.body.(*os.File); ok {
		setFile(req, file)
	}
	return req, nil
}

// setFile lets the rest of a file on disk be sent more than once.
func setFile(req *http.Request, file *os.File) {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	if start, err := file.Seek(0, io.SeekCurrent); err == nil {
		req.ContentLength = info.Size() - start
		req.GetBody = func() (io.ReadCloser, error) {
			return io.NopCloser(io.NewSectionReader(file, start, req.ContentLength)), nil
		}
	}
}

// send makes a request, again while the service is busy, and returns Warpath's reply if that is a success.
func (c *Client) send(ctx context.Context, r request) (*http.Response, error) {
	req, err := c.prepare(ctx, r)
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(mostBusy); ; {
		try := req.Clone(ctx)
		if req.GetBody != nil {
			try.Body, _ = req.GetBody() // none of ours fails
		}
		reply, err := c.http.Do(try)
		if err != nil {
			return nil, err
		}
		if reply.StatusCode < http.StatusMultipleChoices && reply.Header.Get(HeaderAPI) != "" {
			return reply, nil
		}
		problem := c.problemOf(reply)
		reply.Body.Close()
		pause, busy := retryAfter(reply)
		if !busy || pause > time.Until(deadline) || req.Body != nil && req.GetBody == nil {
			return nil, problem
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, fmt.Errorf("%w: %w", ctx.Err(), problem)
		}
	}
}

// retryAfter says whether a reply asks for the request to be repeated, and after how long.
func retryAfter(reply *http.Response) (pause time.Duration, busy bool) {
	value := reply.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		pause = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(value); err == nil {
		pause = time.Until(date)
	} else {
		return 0, false
	}
	return max(pause, time.Second), reply.StatusCode == http.StatusTooManyRequests
}

// problemOf reads a reply that is a refusal, or that is not Warpath's.
func (c *Client) problemOf(reply *http.Response) *Problem {
	const mostBytes = 16 << 20
	problem := Problem{Type: "about:blank", Title: http.StatusText(reply.StatusCode), Status: reply.StatusCode}
	ours := reply.Header.Get(HeaderAPI) != ""
	if ours && json.NewDecoder(io.LimitReader(reply.Body, mostBytes)).Decode(&problem) == nil && problem.Detail != "" {
		return &problem
	}
	problem.Detail = fmt.Sprintf("%s answered %d %s", c.server.Redacted(), problem.Status, problem.Title)
	if target, err := reply.Location(); err == nil && problem.Status/100 == 3 {
		problem.Detail += fmt.Sprintf(", a redirect to %.300q, which is not followed; give the service's own URL", target.Redacted())
	} else if problem.Status < http.StatusInternalServerError {
		problem.Detail += ", and the reply is not Warpath's; check the URL, and that the server is no older than this client"
	}
	return &problem
}

func (c *Client) download(ctx context.Context, path string, q query) (io.ReadCloser, error) {
	reply, err := c.send(ctx, request{method: http.MethodGet, path: path, query: q})
	if err != nil {
		return nil, err
	}
	return reply.Body, nil
}

// read makes a request and returns the whole body of its reply.
func (c *Client) read(ctx context.Context, r request) ([]byte, error) {
	reply, err := c.send(ctx, r)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	return io.ReadAll(reply.Body)
}

func (c *Client) discard(ctx context.Context, r request) error {
	_, err := c.read(ctx, r)
	return err
}

// call makes a request and decodes its reply. Fields that a newer service adds are ignored.
func call[T any](ctx context.Context, c *Client, r request) (result T, err error) {
	data, err := c.read(ctx, r)
	if err != nil {
		return result, err
	}
	if err := json.Unmarshal(data, &result); err != nil {
		return result, fmt.Errorf("the reply from %s cannot be read: %w", c.server.Redacted(), err)
	}
	return result, nil
}
