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
		Order:  option(given, "sort", job.OneOf(store.CaseOrders()...), api.CaseOrderNumber),
		Search: option(given, "q", parseText, ""),
		Limit:  option(given, "limit", job.FromOneTo(store.MaxCasePage), store.DefaultPage),
		Cursor: given.values["cursor"],
		Offset: given.offset(),
	}
	paged, format := given.values["limit"] != "" || query.Cursor != "" || given.counted(), solutions.JSON
	if !paged {
		format = accepted(w, r, solutions.JSON, solutions.CSV)
	}
	format = option(given, "format", job.OneOf(solutions.JSON, solutions.CSV), format)
	id, err := jobID(r)
	switch err := cmp.Or(err, given.err); {
	case err != nil:
		return err
	case format == solutions.CSV && paged:
		return job.Errorf(job.Invalid, "the format csv lists every case, so it takes no limit, cursor or offset")
	case format == solutions.CSV:
		return s.sendDownload(w, r, given, func(snap *store.Snapshot) (download, error) { return report(r.Context(), snap, query), nil })
	}
	cases, next, err := s.Store.Cases(r.Context(), id, query)
	if err != nil {
		return err
	}
	page := api.CasePage{Cases: wireAll(cases, wireCaseSummary), NextCursor: orNull(next)}
	if given.counted() {
		page.Total = new(int)
		if *page.Total, err = s.Store.CountCases(r.Context(), id, query); err != nil {
			return err
		}
	}
	return reply(w, page)
}

// report is a job's cases as CSV.
func report(ctx context.Context, snap *store.Snapshot, query store.CaseQuery) download {
	j := snap.Job
	return download{
		contentType: contentTypeOf(solutions.CSV), tag: fmt.Sprintf("%s-%d-%d-%d", j.ID, j.Version, j.TotalRounds, j.Attempts),
		write: func(out io.Writer) error { return writeAll(snap.Cases(ctx, query), solutions.NewReportWriter(out)) },
	}
}

func (s *Server) getCase(w http.ResponseWriter, r *http.Request, given *options) error {
	zero := option(given, "zero", job.OneOf(war.Zeros()...), war.ZeroHigh)
	if given.err != nil {
		return given.err
	}
	text := chi.URLParam(r, "number")
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 || number > war.MaxCases {
		return job.Errorf(job.NotFound, "there is no case %.40q; cases are numbered from 1", text)
	}
	c, err := onJob(r, func(ctx context.Context, id job.ID) (job.Case, error) { return s.Store.Case(ctx, id, number) })
	if err != nil {
		return err
	}
	if c.Moves, err = zero.Export(c.Deal, c.Moves); err != nil {
		return err
	}
	return reply(w, wireCase{wireCaseSummary(c.CaseSummary), c.Deal.A, c.Deal.B, orNull(c.Moves.String())})
}
