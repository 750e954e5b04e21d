package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"net/http"

	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/store"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

func (s *Server) getDeals(w http.ResponseWriter, r *http.Request, given *options) error {
	layout := option(given, "layout", job.OneOf(deals.Layouts()...), accepted(w, r, deals.Lines, deals.JSON, deals.CSV))
	return s.sendDownload(w, r, given, func(snap *store.Snapshot) (download, error) {
		return download{
			contentType: contentTypeOf(layout), tag: fmt.Sprintf("%s-%s", snap.Job.ID, layout),
			write: func(out io.Writer) error {
				return writeAll(snap.Deals(r.Context()), deals.NewWriter(out, layout, snap.Job.Cases))
			},
		}, nil
	})
}

// itemWriter writes a file an item at a time.
type itemWriter[T any] interface {
	Write(T) error
	Close() error
}

func writeAll[T any](items iter.Seq2[T, error], writer itemWriter[T]) error {
	for item, err := range items {
		if err != nil {
			return err
		}
		if err := writer.Write(item); err != nil {
			return err
		}
	}
	return writer.Close()
}

func (s *Server) importSolutions(w http.ResponseWriter, r *http.Request, given *options) error {
	j, err := onJob(r, s.Store.Job)
	if err != nil {
		return err
	}
	file, err := s.receive(w, r, given, solutions.MaxBytes)
	if err != nil {
		return err
	}
	defer file.spool.close()
	how := job.Import{
		Zero:    option(given, "zero", job.OneOf(war.Zeros()...), war.ZeroHigh),
		Source:  option(given, "source", parseText, ""),
		Partial: option(given, "partial", job.ParseBool, false),
		User:    s.userOf(r).Name,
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
	cases, err := s.Store.CaseNames(r.Context(), j.ID)
	if err != nil {
		return err
	}
	imported, err := s.Store.Import(r.Context(), j.ID, how, func(yield func(job.Solution, error) bool) {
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
	s.logChange(r, "solutions imported", jobAttr(j.ID), slog.String("source", cmp.Or(how.Source, job.FromImport)), slog.Int("improved", imported.Improved))
	return reply(w, imported)
}
