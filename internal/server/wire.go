package server

import (
	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/war"
)

// orNull turns the zero value, which inside Warpath means "not known", into the API's null.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// wireAll converts a list. An empty one is [] in JSON, not null.
func wireAll[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func wireJob(j job.Job) api.Job {
	return api.Job{
		ID:            j.ID.String(),
		Name:          orNull(j.Name),
		State:         api.State(j.State),
		Reason:        orNull(api.Reason(j.Reason)),
		Strategy:      j.Strategy,
		Cases:         j.Cases,
		Solved:        j.Solved,
		Optimal:       j.Optimal,
		Worst:         orNull(j.Worst),
		WorstCase:     orNull(j.WorstCase),
		Mean:          orNull(j.Mean()),
		LowerBound:    j.LowerBound,
		Attempts:      j.Attempts,
		SearchSeconds: float64(j.SearchTime.Microseconds()) / 1e6,
		Layout:        api.Layout(j.Layout),
		TimeLimit:     orNull(api.Duration(j.TimeLimit)),
		StallLimit:    orNull(api.Duration(j.StallLimit)),
		Target:        orNull(j.Target),
		CreatedAt:     j.CreatedAt,
		ImprovedAt:    orNull(j.ImprovedAt),
		FinishedAt:    orNull(j.FinishedAt),
		Objective:     api.Objective(j.Objective),
		Total:         orNull(j.Total()),
		Priority:      j.Priority,
		Owner:         orNull(j.Owner),
		Suits:         orNull(string(j.Suits)),
		Reuse:         j.Reuse,
		EndedAt:       orNull(j.EndedAt),
	}
}

func wireCaseSummary(c job.CaseSummary) api.CaseSummary {
	return api.CaseSummary{
		Number:     c.Number,
		Name:       orNull(c.Name),
		Winner:     api.Side(c.Winner),
		Length:     orNull(c.Length),
		LowerBound: c.LowerBound,
		Optimal:    c.Optimal(),
		Strategy:   orNull(c.Strategy),
		Attempts:   c.Attempts,
		FoundBy:    orNull(c.FoundBy),
		File:       orNull(c.File),
		Cards:      c.Cards,
		Digest:     c.Digest,

		Record:        orNull(c.Record.Length),
		RecordFoundBy: orNull(c.Record.FoundBy),
		RecordSetBy:   orNull(c.Record.SetBy),
		RecordSetAt:   orNull(c.Record.SetAt),
	}
}

// wireCase has the JSON of [api.Case], which the contract too makes of a summary and more.
type wireCase struct {
	api.CaseSummary
	A     []war.Card `json:"a"`
	B     []war.Card `json:"b"`
	Moves *string    `json:"moves"`
}
