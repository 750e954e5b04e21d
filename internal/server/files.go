package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"net/http"

	"warpath/api"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

func (s *Server) getDeals(w http.ResponseWriter, r *http.Request, given *options) error {
	layout := option(given, "layout", deals.ParseLayout, accepted(w, r, deals.Lines, deals.JSON, deals.CSV))
	if given.err != nil {
		return given.err
	}
	snapshot, err := onJob(r, s.store.Snapshot)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	file := download{contentType: contentTypeOf(layout), tag: fmt.Sprintf("%s-%s", snapshot.Job.ID, layout)}
	return s.stream(w, r, file, func(out io.Writer) error {
		writer := deals.NewWriter(out, layout, snapshot.Job.Cases)
		return writeAll(snapshot.Deals(r.Context()), writer.Close, writer.Write)
	})
}

func (s *Server) getSolutions(w http.ResponseWriter, r *http.Request, given *options) error {
	format := option(given, "format", solutions.ParseFormat, accepted(w, r, solutions.Formats()...))
	zero := option(given, "zero", war.ParseZero, war.ZeroHigh)
	if given.err != nil {
		return given.err
	}
	snapshot, err := onJob(r, s.store.Snapshot)
	if err != nil {
		return err
	}
	defer snapshot.Close()

	j := snapshot.Job
	// The rounds tell apart two equal versions, one from before a backup was restored and one from after.
	file := download{contentType: contentTypeOf(format), tag: fmt.Sprintf("%s-%d-%d-%s-%s", j.ID, j.Version, j.TotalRounds, format, zero)}
	if format == solutions.Text {
		if j.Solved < j.Cases {
			return job.Errorf(job.Conflict,
				"only %d of %d cases have a solution yet; wait, or ask for the format json or csv", j.Solved, j.Cases)
		}
		file.size = j.TotalRounds + int64(j.Cases)
	}
	return s.stream(w, r, file, func(out io.Writer) error {
		writer := solutions.NewWriter(out, format)
		return writeAll(snapshot.Solutions(r.Context(), zero), writer.Close, writer.Write)
	})
}

func writeAll[T any](items iter.Seq2[T, error], finish func() error, write func(T) error) error {
	for item, err := range items {
		if err != nil {
			return err
		}
		if err := write(item); err != nil {
			return err
		}
	}
	return finish()
}

func (s *Server) importSolutions(w http.ResponseWriter, r *http.Request, given *options) error {
	j, err := onJob(r, s.store.Job)
	if err != nil {
		return err
	}
	file, err := s.receive(w, r, given, solutions.MaxBytes)
	if err != nil {
		return err
	}
	defer file.spool.close()
	how := job.Import{
		Zero:    option(given, "zero", war.ParseZero, war.ZeroHigh),
		Source:  option(given, "source", parseText, ""),
		Partial: option(given, "partial", job.ParseBool, false),
		User:    userOf(r).Name,
	}
	if given.err != nil {
		return given.err
	}
	if err := s.imports.enter(r.Context(), 1); err != nil {
		return err
	}
	defer s.imports.leave(1)
	if err := s.cards.enter(r.Context(), importCards); err != nil {
		return err
	}
	defer s.cards.leave(importCards)
	cases, err := s.store.CaseNames(r.Context(), j.ID)
	if err != nil {
		return err
	}
	imported, err := s.store.Import(r.Context(), j.ID, how, func(yield func(job.Solution, error) bool) {
		for solution, err := range solutions.Read(file.files, cases) {
			if inCase, ok := errors.AsType[*textfile.Error](err); ok && solution.Number > 0 {
				err = &textfile.Error{File: inCase.File, Line: inCase.Line, Err: inCase.Err} // the store's list of faults names the case
			}
			if !yield(solution, err) {
				return
			}
		}
	})
	if err != nil {
		return err
	}
	s.logChange(r, "solutions imported", j.ID, slog.String("source", cmp.Or(how.Source, job.FromImport)), slog.Int("improved", imported.Improved))
	result := api.ImportResult{Improved: imported.Improved, Unchanged: imported.Unchanged, Advice: imported.Advice}
	if how.Partial {
		result.Faults = wireAll(imported.Faults, wireFault)
	}
	return reply(w, result)
}
