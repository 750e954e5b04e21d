package schedule

import (
	"maps"
	"slices"
	"sync"

	"warpath/internal/search"
)

// shelf keeps strategies between slices, so that their scratch memory is reused.
// It holds at most one of each name for each slot.
type shelf struct {
	newStrategy func(name string) (search.Strategy, error)

	mu   sync.Mutex
	idle map[string][]search.Strategy
}

func (s *shelf) take(name string) (search.Strategy, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	idle := s.idle[name]
	if len(idle) == 0 {
		return s.newStrategy(name)
	}
	last := len(idle) - 1
	strategy := idle[last]
	s.idle[name] = slices.Delete(idle, last, last+1)
	return strategy, nil
}

func (s *shelf) put(name string, strategy search.Strategy) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle[name] = append(s.idle[name], strategy)
}

// keepFor lets go of the strategies that none of the jobs uses.
func (s *shelf) keepFor(running []RunningJob) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.idle, func(name string, _ []search.Strategy) bool {
		return !slices.ContainsFunc(running, func(r RunningJob) bool { return r.Strategy == name })
	})
}
