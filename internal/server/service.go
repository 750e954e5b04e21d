package server

import (
	"net/http"

	"warpath/api"
	"warpath/internal/schedule"
)

func (s *Server) getLimits(w http.ResponseWriter, _ *http.Request, _ *options) error {
	return reply(w, api.Limits{
		DefaultTimeLimit: orNull(api.Duration(s.Store.TimeLimits.Usual())),
		MaxTimeLimit:     orNull(api.Duration(s.Store.TimeLimits.Max)),
	})
}

func (s *Server) listWorkers(w http.ResponseWriter, r *http.Request, _ *options) error {
	workers, err := schedule.Workers(r.Context(), s.Store)
	if err != nil {
		return err
	}
	return reply(w, api.WorkerList{Workers: workers})
}
