package server

import (
	"net/http"

	"warpath/internal/games/play"
	"warpath/internal/job"
)

// playLimits bound a request to some seconds of one core, and to 17 MiB beyond its test set.
var playLimits = play.Limits{Work: 100_000_000, TotalWork: 500_000_000, Depth: 32}

func (s *Server) play(w http.ResponseWriter, r *http.Request, given *options) error {
	results, err := s.playAll(w, r, given)
	if err != nil {
		return err
	}
	return reply(w, struct {
		Cases []play.Result `json:"cases"`
	}{results})
}

// playAll gives back the set's memory and the core before a slow client gets its reply.
func (s *Server) playAll(w http.ResponseWriter, r *http.Request, given *options) ([]play.Result, error) {
	set, err := s.receiveTestSet(w, r, given)
	if err != nil {
		return nil, err
	}
	defer set.release()
	rule := option(given, "rule", job.OneOf(play.Rules()...), play.WinnerFirst)
	if given.err != nil {
		return nil, given.err
	}
	for i, c := range set.Cases {
		if err := rule.Check(c.Deal); err != nil {
			return nil, job.Errorf(job.Invalid, "case %d: %w", i+1, err)
		}
	}

	if err := s.plays.enter(r.Context(), 1); err != nil {
		return nil, err
	}
	defer s.plays.leave(1)
	player, results := play.NewPlayer(rule, playLimits), make([]play.Result, len(set.Cases))
	for i, c := range set.Cases {
		if results[i], err = player.Play(r.Context(), c.Deal); err != nil {
			return nil, err
		}
	}
	return results, nil
}
