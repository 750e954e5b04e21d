package api

import (
	"context"
	"io"
	"iter"
	"net/http"
	"strconv"
	"time"
)

// CaseFilter picks a job's cases and orders them. The zero value picks all, by number.
type CaseFilter struct {
	Order  CaseOrder
	Search string // a part of the case's name, in any letter case
}

// Cases yields a job's cases, and fetches pages as it needs them. An error ends it.
// While a job runs, a case may move in any order but by number, and so come twice or not at all.
func (c *Client) Cases(ctx context.Context, id string, filter CaseFilter) iter.Seq2[CaseSummary, error] {
	q := query{"sort": string(filter.Order), "q": filter.Search, "limit": "1000"}
	return pages(ctx, c, jobPath(id)+"/cases", q, func(page CasePage) ([]CaseSummary, *string) { return page.Cases, page.NextCursor })
}

// Report opens a job's cases as CSV, with a header and a row for each. Close it after use.
// A download that is cut short fails with an error, never with [io.EOF].
func (c *Client) Report(ctx context.Context, id string, filter CaseFilter) (io.ReadCloser, error) {
	q := query{"format": string(FormatCSV), "sort": string(filter.Order), "q": filter.Search}
	return c.download(ctx, jobPath(id)+"/cases", q)
}

// Case returns a case with its decks, and its best moves numbered by zero. No zero means [ZeroHigh].
func (c *Client) Case(ctx context.Context, id string, number int, zero Zero) (Case, error) {
	path := jobPath(id) + "/cases/" + strconv.Itoa(number)
	return call[Case](ctx, c, request{method: http.MethodGet, path: path, query: query{"zero": string(zero)}})
}

// History returns a job's score over time.
func (c *Client) History(ctx context.Context, id string) (History, error) {
	return call[History](ctx, c, request{method: http.MethodGet, path: jobPath(id) + "/history"})
}

// Deals opens a job's test set in a layout, by default [LayoutLines]. Close it after use.
// A download that is cut short fails with an error, never with [io.EOF].
func (c *Client) Deals(ctx context.Context, id string, layout Layout) (io.ReadCloser, error) {
	return c.download(ctx, jobPath(id)+"/deals", query{"layout": string(layout)})
}

// SolutionOptions say how to write solutions.
type SolutionOptions struct {
	Format Format // by default, FormatText
	Zero   Zero   // by default, ZeroHigh
}

func (o SolutionOptions) query() query {
	return query{"format": string(o.Format), "zero": string(o.Zero)}
}

// SolutionFile is a download of a job's solutions.
type SolutionFile struct {
	io.ReadCloser
	Beaten int // the number of cases whose record is shorter than the job's own game
}

// Solutions opens a job's best solutions. Close it after use. [FormatJSON] decodes into a [SolutionList].
// A download that is cut short fails with an error, never with [io.EOF].
func (c *Client) Solutions(ctx context.Context, id string, options SolutionOptions) (*SolutionFile, error) {
	reply, err := c.send(ctx, request{method: http.MethodGet, path: jobPath(id) + "/solutions", query: options.query()}) //nolint:bodyclose // the caller does
	if err != nil {
		return nil, err
	}
	beaten, _ := strconv.Atoi(reply.Header.Get(HeaderBeaten)) // the contract makes it a number
	return &SolutionFile{ReadCloser: reply.Body, Beaten: beaten}, nil
}

// Records is [Client.Solutions] for the shortest known game of each of a job's deals, from any job.
func (c *Client) Records(ctx context.Context, id string, options SolutionOptions) (io.ReadCloser, error) {
	return c.download(ctx, jobPath(id)+"/records", options.query())
}

// DeleteRecordsOptions say which records to delete.
type DeleteRecordsOptions struct {
	Before time.Time // only those that were set before then
	DryRun bool      // count them, and delete none
}

// DeleteRecords deletes old records whose deals are in no job. It needs an admin.
func (c *Client) DeleteRecords(ctx context.Context, options DeleteRecordsOptions) (DeletedRecords, error) {
	q := query{"before": options.Before.UTC().Format(time.RFC3339Nano), "dry_run": switchText(options.DryRun)}
	return call[DeletedRecords](ctx, c, request{method: http.MethodDelete, path: "/v1/records", query: q})
}

// ImportOptions say how to read solutions. Their format is detected.
type ImportOptions struct {
	Zero    Zero   // by default, ZeroHigh
	Source  string // the FoundBy of the solutions that are kept; by default, "import"
	Partial bool   // keep the right solutions even if some are wrong, and list those in the result
}

func (o ImportOptions) request(id string) request {
	q := query{"zero": string(o.Zero), "source": o.Source, "partial": switchText(o.Partial)}
	return request{method: http.MethodPut, path: jobPath(id) + "/solutions", query: q}
}

// Import has the service replay a solutions file and keep what is shorter than the job's own.
// If any solution is wrong, nothing is kept and the [*Problem] lists the faults, unless the import is partial.
func (c *Client) Import(ctx context.Context, id string, solutions io.Reader, options ImportOptions) (ImportResult, error) {
	r := options.request(id)
	r.body = solutions
	return call[ImportResult](ctx, c, r)
}

// ImportFiles is [Client.Import] for a file for each of the job's files, or several files for the same cases.
func (c *Client) ImportFiles(ctx context.Context, id string, files []File, options ImportOptions) (ImportResult, error) {
	r := options.request(id)
	r.files = files
	return call[ImportResult](ctx, c, r)
}

// PlayOptions say how to play a test set.
type PlayOptions struct {
	Rule   Rule   // by default, RuleWinnerFirst
	Layout Layout // by default, detected
	Suits  string // read playing cards, with the suits in this order
}

// Play plays each deal of a test set by a fixed rule. Nothing is stored.
func (c *Client) Play(ctx context.Context, testSet io.Reader, options PlayOptions) (PlayResult, error) {
	q := query{"rule": string(options.Rule), "layout": string(options.Layout), "suits": options.Suits}
	return call[PlayResult](ctx, c, request{method: http.MethodPost, path: "/v1/play", query: q, body: testSet})
}
