package server

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/store"
)

func jobID(r *http.Request) (job.ID, error) {
	text := chi.URLParam(r, "id")
	id, err := uuid.Parse(text)
	if err != nil {
		return id, job.Errorf(job.NotFound, "there is no job %.40q; an id is a whole UUID", text)
	}
	return id, nil
}

// onJob calls act with the id in the request's path.
func onJob[T any](r *http.Request, act func(context.Context, job.ID) (T, error)) (result T, err error) {
	id, err := jobID(r)
	if err != nil {
		return result, err
	}
	return act(r.Context(), id)
}

func (s *Server) submitJob(w http.ResponseWriter, r *http.Request, given *options) error {
	// A mistake in the query is refused before a long upload.
	early, err := given.job()
	if _, tooLong := s.Store.TimeLimits.Grant(early.TimeLimit, 0); err != nil || tooLong != nil {
		return cmp.Or(err, tooLong)
	}
	set, err := s.receiveTestSet(w, r, given)
	if err != nil {
		return err
	}
	defer set.release()

	submission := job.Submission{
		Options: set.Options, Layout: string(set.Layouts[0]), Deals: set.Cases,
		Owner: s.userOf(r).Name, Key: r.Header.Get("Idempotency-Key"),
	}
	submission.Name = cmp.Or(submission.Name, set.name)
	j, created, err := s.Store.Submit(r.Context(), submission)
	if err != nil {
		return err
	}
	if created {
		s.logChange(r, "job submitted", jobAttr(j.ID), slog.String("name", j.Name), slog.Int("cases", j.Cases))
	} else {
		w.Header().Set("Idempotent-Replayed", "true")
	}
	w.Header().Set("Location", publicPath(r, "/v1/jobs/"+j.ID.String()))
	writeJSON(w, "application/json", http.StatusCreated, wireJob(j))
	return nil
}

func (s *Server) listJobs(w http.ResponseWriter, r *http.Request, given *options) error {
	query := store.JobQuery{
		State:    option(given, "state", job.OneOf(job.Running, job.Stopped, job.Finished), ""),
		IDPrefix: given.values["id_prefix"],
		IDSuffix: given.values["id_suffix"],
		Name:     option(given, "name", parseText, ""),
		Search:   option(given, "q", parseText, ""),
		Owner:    option(given, "owner", parseText, ""),
		Before:   option(given, "before", parseTime, time.Time{}),
		Limit:    option(given, "limit", job.FromOneTo(store.MaxJobPage), store.DefaultPage),
		Cursor:   given.values["cursor"],
		Offset:   given.offset(),
	}
	if given.err != nil {
		return given.err
	}
	jobs, next, err := s.Store.Jobs(r.Context(), query)
	if err != nil {
		return err
	}
	page := api.JobPage{Jobs: wireAll(jobs, wireJob), NextCursor: orNull(next)}
	if given.counted() {
		page.Total = new(int)
		if *page.Total, err = s.Store.CountJobs(r.Context(), query); err != nil {
			return err
		}
	}
	return reply(w, page)
}

func (s *Server) getJob(w http.ResponseWriter, r *http.Request, _ *options) error {
	j, err := onJob(r, s.Store.Job)
	if err != nil {
		return err
	}
	return reply(w, wireJob(j))
}

func (s *Server) stopJob(w http.ResponseWriter, r *http.Request, _ *options) error {
	return s.changeJob(w, r, "job stopped", s.Store.Stop)
}

func (s *Server) resumeJob(w http.ResponseWriter, r *http.Request, given *options) error {
	if err := refuseBody(r); err != nil {
		return err
	}
	changes, err := given.job()
	if err != nil {
		return err
	}
	return s.changeJob(w, r, "job resumed", func(ctx context.Context, id job.ID) (job.Job, error) {
		return s.Store.Resume(ctx, id, changes)
	})
}

// refuseBody keeps options that were sent as a form or as JSON from being silently ignored.
func refuseBody(r *http.Request) error {
	start, _ := io.ReadAll(io.LimitReader(r.Body, 16)) // a body that fails has no options either
	if text := strings.TrimSpace(string(start)); text != "" && text != "{}" {
		return job.Errorf(job.Invalid, "this route takes no body; give its options in the query, as in ?name=value")
	}
	return nil
}

// changeJob makes a change to the job in the request's path, logs it, and replies with the job.
func (s *Server) changeJob(w http.ResponseWriter, r *http.Request, what string, change func(context.Context, job.ID) (job.Job, error)) error {
	j, err := onJob(r, change)
	if err != nil {
		return err
	}
	s.logChange(r, what, jobAttr(j.ID), slog.String("name", j.Name), slog.String("state", string(j.State)), slog.Int("priority", j.Priority))
	return reply(w, wireJob(j))
}

func (s *Server) deleteJob(w http.ResponseWriter, r *http.Request, _ *options) error {
	id, err := jobID(r)
	if err != nil {
		return err
	}
	if err := s.Store.Delete(r.Context(), id); err != nil {
		return err
	}
	s.logChange(r, "job deleted", jobAttr(id))
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s *Server) getHistory(w http.ResponseWriter, r *http.Request, _ *options) error {
	points, err := onJob(r, s.Store.History)
	if err != nil {
		return err
	}
	return reply(w, api.History{Points: points})
}
