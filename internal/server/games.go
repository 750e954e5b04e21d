package server

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/store"
	"warpath/internal/war"
)

// games is a download of a job's solutions or of its records. Close it after use.
type games struct {
	*store.Snapshot
	summary job.RecordSummary
	format  solutions.Format
	zero    war.Zero
}

func (s *Server) openGames(w http.ResponseWriter, r *http.Request, given *options) (g games, err error) {
	g.format = option(given, "format", solutions.ParseFormat, accepted(w, r, solutions.Formats()...))
	g.zero = option(given, "zero", war.ParseZero, war.ZeroHigh)
	if given.err != nil {
		return g, given.err
	}
	if g.Snapshot, err = onJob(r, s.store.Snapshot); err != nil {
		return g, err
	}
	if g.summary, err = g.RecordSummary(r.Context()); err != nil {
		g.Close()
	}
	return g, err
}

// describe gives the download of a version of the games, of which so many are known.
func (g games) describe(version string, known int) (download, error) {
	if g.format == solutions.Text && known < g.Job.Cases {
		return download{}, job.Errorf(job.Conflict,
			"only %d of %d cases have a solution yet; wait, or ask for the format json or csv", known, g.Job.Cases)
	}
	return download{contentType: contentTypeOf(g.format), tag: fmt.Sprintf("%s-%s-%s-%s", g.Job.ID, version, g.format, g.zero)}, nil
}

func (s *Server) getSolutions(w http.ResponseWriter, r *http.Request, given *options) error {
	g, err := s.openGames(w, r, given)
	if err != nil {
		return err
	}
	defer g.Close()
	w.Header().Set(api.HeaderBeaten, strconv.Itoa(g.summary.Beaten))
	// The rounds tell apart two equal versions, one from before a backup was restored and one from after.
	file, err := g.describe(fmt.Sprintf("%d-%d", g.Job.Version, g.Job.TotalRounds), g.Job.Solved)
	if err != nil {
		return err
	}
	if g.format == solutions.Text {
		file.size = g.Job.TotalRounds + int64(g.Job.Cases)
	}
	return s.stream(w, r, file, func(out io.Writer) error {
		return writeAll(g.Solutions(r.Context(), g.zero), solutions.NewWriter(out, g.format))
	})
}

func (s *Server) getRecords(w http.ResponseWriter, r *http.Request, given *options) error {
	g, err := s.openGames(w, r, given)
	if err != nil {
		return err
	}
	defer g.Close()
	file, err := g.describe("records-"+g.summary.Version, g.summary.Known)
	if err != nil {
		return err
	}
	return s.stream(w, r, file, func(out io.Writer) error {
		return writeAll(g.Records(r.Context(), g.zero), solutions.NewRecordWriter(out, g.format))
	})
}

func (s *Server) deleteRecords(w http.ResponseWriter, r *http.Request, given *options) error {
	before := option(given, "before", parseTime, time.Time{})
	dryRun := option(given, "dry_run", job.ParseBool, false)
	if err := cmp.Or(given.err, refuseBody(r)); err != nil {
		return err
	}
	if text, named := given.values["dry_run"]; named && text == "" { // elsewhere a blank option is absent, which here would delete
		return job.Errorf(job.Invalid, "dry_run has no value, and must be true or false")
	}
	if given.values["before"] == "" {
		return job.Errorf(job.Invalid, "give before, as in ?before=2026-12-01; the records that were set before then are deleted")
	}
	deleted, err := s.store.DeleteRecords(r.Context(), before, dryRun)
	if err != nil {
		return err
	}
	if !dryRun {
		s.logChange(r, "records deleted", slog.Time("before", before), slog.Int64("records", deleted))
	}
	return reply(w, api.DeletedRecords{Deleted: deleted})
}
