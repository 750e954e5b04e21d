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

func (s *Server) getSolutions(w http.ResponseWriter, r *http.Request, given *options) error {
	return s.sendGames(w, r, given, false)
}

func (s *Server) getRecords(w http.ResponseWriter, r *http.Request, given *options) error {
	return s.sendGames(w, r, given, true)
}

// sendGames sends a job's own solutions, or else the records of its deals.
func (s *Server) sendGames(w http.ResponseWriter, r *http.Request, given *options, records bool) error {
	format := option(given, "format", job.OneOf(solutions.Formats()...), accepted(w, r, solutions.Formats()...))
	zero := option(given, "zero", job.OneOf(war.Zeros()...), war.ZeroHigh)
	return s.sendDownload(w, r, given, func(snap *store.Snapshot) (file download, err error) {
		summary, err := snap.RecordSummary(r.Context())
		if err != nil {
			return file, err
		}
		j := snap.Job
		games, newWriter, known, version := snap.Records, solutions.NewRecordWriter, summary.Known, "records-"+summary.Version
		if !records {
			w.Header().Set(api.HeaderBeaten, strconv.Itoa(summary.Beaten))
			// The rounds tell apart two equal versions, one from before a backup was restored and one from after.
			games, newWriter, known, version = snap.Solutions, solutions.NewWriter, j.Solved, fmt.Sprintf("%d-%d", j.Version, j.TotalRounds)
			if format == solutions.Text {
				file.size = j.TotalRounds + int64(j.Cases)
			}
		}
		if format == solutions.Text && known < j.Cases {
			return file, job.Errorf(job.Conflict, "only %d of %d cases have a solution yet; wait, or ask for the format json or csv", known, j.Cases)
		}
		file.contentType, file.tag = contentTypeOf(format), fmt.Sprintf("%s-%s-%s-%s", j.ID, version, format, zero)
		file.write = func(out io.Writer) error { return writeAll(games(r.Context(), zero), newWriter(out, format)) }
		return file, nil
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
	deleted, err := s.Store.DeleteRecords(r.Context(), before, dryRun)
	if err != nil {
		return err
	}
	if !dryRun {
		s.logChange(r, "records deleted", slog.Time("before", before), slog.Int64("records", deleted))
	}
	return reply(w, api.DeletedRecords{Deleted: deleted})
}
