package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"warpath/api"
	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/war"
)

// Decode reads a download of solutions or records in JSON.
func Decode(download io.Reader) ([]job.Solution, error) {
	var list api.SolutionList
	if err := json.NewDecoder(download).Decode(&list); err != nil {
		return nil, fmt.Errorf("the download broke off before its end; try again: %w", err)
	}
	games := make([]job.Solution, len(list.Solutions))
	for i, s := range list.Solutions {
		moves, err := war.ParseMoves(Value(s.Moves))
		if err != nil {
			return nil, fmt.Errorf("case %d of the download: %w", i+1, err)
		}
		games[i] = job.Solution{
			Name: Value(s.Name), Moves: moves, FoundBy: Value(s.FoundBy), LowerBound: s.LowerBound, SetBy: Value(s.SetBy), SetAt: Value(s.SetAt),
		}
	}
	return games, nil
}

// Names lists a job's cases with their names and files, and without their deals.
func Names(ctx context.Context, client *api.Client, id string) (cases []job.NamedDeal, _ error) {
	for c, err := range client.Cases(ctx, id, api.CaseFilter{}) {
		if err != nil {
			return nil, err
		}
		cases = append(cases, job.NamedDeal{Name: Value(c.Name), File: Value(c.File)})
	}
	return cases, nil
}

// Deals downloads a job's deals.
func Deals(ctx context.Context, client *api.Client, j api.Job) ([]war.Deal, error) {
	file := fileset.File{Open: func() (io.ReadCloser, error) { return client.Deals(ctx, j.ID, api.LayoutLines) }}
	set, err := deals.Read([]fileset.File{file}, deals.Lines, job.Options{})
	if err != nil || len(set.Cases) != j.Cases {
		// A fault here is the download's, and must not pass for one in a user's file.
		return nil, fmt.Errorf("downloading the deals gave %d of %d: %s", len(set.Cases), j.Cases, fmt.Sprint(err))
	}
	return set.Deals(), nil
}

// Cases is Names, with the deals.
func Cases(ctx context.Context, client *api.Client, j api.Job) ([]job.NamedDeal, error) {
	all, err := Deals(ctx, client, j)
	if err != nil {
		return nil, err
	}
	cases, err := Names(ctx, client, j.ID)
	for i := range min(len(cases), len(all)) {
		cases[i].Deal = all[i]
	}
	return cases, err
}
