package api

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"mime"
	"net/http"
	"strconv"
	"time"
)

// NoLimit removes the time limit, stall limit or target for which it is given.
const NoLimit = -1

// SubmitOptions are a new job's settings. A zero value leaves the choice to
// the test set, if it is JSON and has one, and otherwise to the service.
type SubmitOptions struct {
	Name       string
	Strategy   string
	TimeLimit  time.Duration // finish after running this long
	StallLimit time.Duration // finish when the objective has not improved for this long
	Target     int           // finish when the objective has reached this
	Reuse      *bool         // take shorter games and higher bounds from the records
	Paused     bool          // store the job as stopped
	Layout     Layout

	// FileName names the job if nothing else does.
	FileName string
	// Folder is the name of the folder that the files came from. It names the job if nothing
	// else does, and has the cases named after their files even if there is only one.
	Folder string
	// IdempotencyKey makes the call safe to repeat: it gives the same job again.
	IdempotencyKey string

	Objective Objective // what the search time goes to
	Priority  int       // the job's weight among the running jobs, from 1 to 100
	Suits     string    // read playing cards, with the suits in this order, such as "CDHS"
}

// Submit stores a test set, in any layout or as a zip of files, as a new job.
func (c *Client) Submit(ctx context.Context, testSet io.Reader, options SubmitOptions) (Job, error) {
	r := options.request()
	r.body = testSet
	if options.FileName != "" {
		r.header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": options.FileName}))
	}
	return call[Job](ctx, c, r)
}

// SubmitFiles is [Client.Submit] for files that make one test set. It ignores the option FileName.
func (c *Client) SubmitFiles(ctx context.Context, files []File, options SubmitOptions) (Job, error) {
	r := options.request()
	r.files = files
	return call[Job](ctx, c, r)
}

func (o SubmitOptions) request() request {
	search := ResumeOptions{
		Strategy: o.Strategy, Objective: o.Objective, Priority: o.Priority,
		TimeLimit: o.TimeLimit, StallLimit: o.StallLimit, Target: o.Target, Reuse: o.Reuse,
	}
	r := request{method: http.MethodPost, path: "/v1/jobs", header: http.Header{}, query: search.query()}
	r.query["name"], r.query["layout"], r.query["suits"] = o.Name, string(o.Layout), o.Suits
	r.query["folder"], r.query["paused"] = o.Folder, switchText(o.Paused)
	if o.IdempotencyKey != "" {
		r.header.Set("Idempotency-Key", o.IdempotencyKey)
	}
	return r
}

// SubmitSet is [Client.Submit] for deals that are in memory, or for a recipe.
func (c *Client) SubmitSet(ctx context.Context, set TestSet, options SubmitOptions) (Job, error) {
	body, err := json.Marshal(set)
	if err != nil {
		return Job{}, err
	}
	return c.Submit(ctx, bytes.NewReader(body), options)
}

// Job returns a job as it is now.
func (c *Client) Job(ctx context.Context, id string) (Job, error) {
	return call[Job](ctx, c, request{method: http.MethodGet, path: jobPath(id)})
}

// JobFilter picks jobs. The zero value picks all.
type JobFilter struct {
	State    State
	IDPrefix string // the start of the job's id
	IDSuffix string // its end
	Name     string // the job's whole name
	Search   string // a part of its name, in any letter case
	Owner    string
	Before   time.Time // only jobs that were created before then
}

func (f JobFilter) query() query {
	q := query{
		"state": string(f.State), "id_prefix": f.IDPrefix, "id_suffix": f.IDSuffix,
		"name": f.Name, "q": f.Search, "owner": f.Owner,
	}
	if !f.Before.IsZero() {
		q["before"] = f.Before.UTC().Format(time.RFC3339Nano)
	}
	return q
}

// Jobs yields jobs, newest first, and fetches pages as it needs them. An error ends it.
func (c *Client) Jobs(ctx context.Context, filter JobFilter) iter.Seq2[Job, error] {
	return pages(ctx, c, "/v1/jobs", filter.query(), func(page JobPage) ([]Job, *string) { return page.Jobs, page.NextCursor })
}

// Edit changes a job's name or priority, in any state.
func (c *Client) Edit(ctx context.Context, id string, edit JobEdit) (Job, error) {
	body, err := json.Marshal(edit)
	if err != nil {
		return Job{}, err
	}
	header := http.Header{"Content-Type": {"application/json"}}
	return call[Job](ctx, c, request{method: http.MethodPatch, path: jobPath(id), header: header, body: bytes.NewReader(body)})
}

// Stop ends work on a running job, and keeps its solutions.
func (c *Client) Stop(ctx context.Context, id string) (Job, error) {
	return call[Job](ctx, c, request{method: http.MethodPost, path: jobPath(id) + "/stop"})
}

// ResumeOptions change a job's settings. A zero value keeps the job's, and [NoLimit] removes a limit.
type ResumeOptions struct {
	Strategy   string
	TimeLimit  time.Duration
	StallLimit time.Duration
	Target     int
	Objective  Objective
	Priority   int
	Reuse      *bool
}

func (o ResumeOptions) query() query {
	q := query{
		"strategy":    o.Strategy,
		"objective":   string(o.Objective),
		"time_limit":  limitText(o.TimeLimit),
		"stall_limit": limitText(o.StallLimit),
		"target":      limitText(o.Target),
	}
	if o.Priority != 0 {
		q["priority"] = strconv.Itoa(o.Priority)
	}
	if o.Reuse != nil {
		q["reuse"] = strconv.FormatBool(*o.Reuse)
	}
	return q
}

// Resume goes on with a job and restarts its clocks. It leaves a running job alone if no option is set.
func (c *Client) Resume(ctx context.Context, id string, options ResumeOptions) (Job, error) {
	return call[Job](ctx, c, request{method: http.MethodPost, path: jobPath(id) + "/resume", query: options.query()})
}

// Delete removes a job with its cases, solutions and history. The records of its deals stay.
func (c *Client) Delete(ctx context.Context, id string) error {
	return c.discard(ctx, request{method: http.MethodDelete, path: jobPath(id)})
}

// Watch yields a job now and whenever it changes, up to and including a state
// other than running. If the stream ends before that, the last value is an
// error, and watching again either goes on or says what became of the job.
func (c *Client) Watch(ctx context.Context, id string) iter.Seq2[Job, error] {
	return func(yield func(Job, error) bool) {
		body, err := c.download(ctx, jobPath(id)+"/events", nil)
		if err != nil {
			yield(Job{}, err)
			return
		}
		defer body.Close()
		lines := bufio.NewScanner(body)
		for lines.Scan() {
			data, isEvent := bytes.CutPrefix(lines.Bytes(), []byte("data:"))
			if !isEvent {
				continue
			}
			var job Job
			if err = json.Unmarshal(data, &job); err != nil {
				break
			}
			if !yield(job, nil) || job.State != StateRunning {
				return
			}
		}
		yield(Job{}, fmt.Errorf("the job's events broke off: %w", cmp.Or(lines.Err(), err, io.ErrUnexpectedEOF)))
	}
}

func limitText[T time.Duration | int](limit T) string {
	switch limit {
	case 0:
		return ""
	case NoLimit:
		return "none"
	}
	return fmt.Sprint(limit)
}

func switchText(on bool) string {
	if on {
		return "true"
	}
	return ""
}
