package server

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/store"
	"warpath/internal/war"
)

func (s *Server) listCases(w http.ResponseWriter, r *http.Request, given *options) error {
	query := store.CaseQuery{
		Order:  option(given, "sort", job.ParseCaseOrder, job.ByNumber),
		Search: option(given, "q", parseText, ""),
		Limit:  option(given, "limit", fromOneTo(store.MaxCasePage), store.DefaultPage),
		Cursor: given.values["cursor"],
		Offset: given.offset(),
	}
	paged, format := given.values["limit"] != "" || query.Cursor != "" || given.counted(), solutions.JSON
	if !paged {
		format = accepted(w, r, solutions.JSON, solutions.CSV)
	}
	format = option(given, "format", parseListFormat, format)
	id, err := jobID(r)
	switch err := cmp.Or(err, given.err); {
	case err != nil:
		return err
	case format == solutions.CSV && paged:
		return job.Errorf(job.Invalid, "the format csv lists every case, so it takes no limit, cursor or offset")
	case format == solutions.CSV:
		return s.report(w, r, id, query)
	}
	cases, next, err := s.store.Cases(r.Context(), id, query)
	if err != nil {
		return err
	}
	page := api.CasePage{Cases: wireAll(cases, wireCaseSummary), NextCursor: orNull(next)}
	if given.counted() {
		page.Total = new(int)
		if *page.Total, err = s.store.CountCases(r.Context(), id, query); err != nil {
			return err
		}
	}
	return reply(w, page)
}

func parseListFormat(name string) (solutions.Format, error) {
	if format := solutions.Format(name); format == solutions.JSON || format == solutions.CSV {
		return format, nil
	}
	return "", job.MustBe("json or csv")
}

// report sends cases as CSV. It holds a connection to the database, and so counts as a download.
func (s *Server) report(w http.ResponseWriter, r *http.Request, id job.ID, query store.CaseQuery) error {
	if err := s.downloads.enter(r.Context(), 1); err != nil {
		return err
	}
	defer s.downloads.leave(1)
	snapshot, err := s.store.Snapshot(r.Context(), id)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	j := snapshot.Job
	file := download{contentType: contentTypeOf(solutions.CSV), tag: fmt.Sprintf("%s-%d-%d-%d", id, j.Version, j.TotalRounds, j.Attempts)}
	return s.stream(w, r, file, func(out io.Writer) error {
		return writeAll(snapshot.Cases(r.Context(), query), solutions.NewReportWriter(out))
	})
}

func (s *Server) getCase(w http.ResponseWriter, r *http.Request, given *options) error {
	zero := option(given, "zero", war.ParseZero, war.ZeroHigh)
	if given.err != nil {
		return given.err
	}
	text := chi.URLParam(r, "number")
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 || number > war.MaxCases {
		return job.Errorf(job.NotFound, "there is no case %.40q; cases are numbered from 1", text)
	}
	c, err := onJob(r, func(ctx context.Context, id job.ID) (job.Case, error) { return s.store.Case(ctx, id, number) })
	if err != nil {
		return err
	}
	if c.Moves, err = zero.Export(c.Deal, c.Moves); err != nil {
		return err
	}
	return reply(w, wireCase{wireCaseSummary(c.CaseSummary), c.Deal.A, c.Deal.B, orNull(c.Moves.String())})
}
