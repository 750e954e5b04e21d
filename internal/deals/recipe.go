package deals

import (
	"errors"
	"fmt"
	"strconv"

	"warpath/internal/deals/layout"
	"warpath/internal/job"
	"warpath/internal/war"
)

// generate deals the cases of a JSON file's recipe, if the limits have room for them.
func (r *reader) generate(fields []layout.Field) (cases []job.NamedDeal, err error) {
	recipe, err := parseRecipe(fields)
	if err != nil {
		return nil, fmt.Errorf("generate: %w", err)
	}
	if r.set.Options.Suits != "" {
		return nil, errors.New("generate deals numbers, so it takes no suits")
	}
	if err := r.makeRoom(recipe.Cases, recipe.Cases*recipe.Cards); err != nil {
		return nil, err
	}
	for deal := range recipe.Deals() {
		cases = append(cases, job.NamedDeal{Deal: deal})
	}
	return cases, nil
}

// parseRecipe takes what the fields leave out from the standard set.
func parseRecipe(fields []layout.Field) (recipe war.Recipe, err error) {
	recipe = war.StandardSet
	counts := map[string]*int{"cases": &recipe.Cases, "cards": &recipe.Cards, "split": &recipe.Split}
	for _, field := range fields {
		switch count := counts[field.Name]; {
		case field.Name == "seed":
			if recipe.Seed, err = strconv.ParseUint(field.Value, 10, 64); err != nil {
				return recipe, fmt.Errorf("seed is %.40q, and must be a whole number from 0 to 2^64-1", field.Value)
			}
		case count == nil:
			return recipe, fmt.Errorf("unknown field %.40q; it may have cases, cards, seed, split", field.Name)
		default:
			// Atoi gives the nearest int to a number out of range, which Validate then refuses.
			if *count, err = strconv.Atoi(field.Value); errors.Is(err, strconv.ErrSyntax) {
				return recipe, fmt.Errorf("%s is %.40q, and must be a whole number", field.Name, field.Value)
			}
			if field.Name == "split" && *count == 0 {
				return recipe, errors.New("split is 0, and must be at least 1 so that each deck has a card")
			}
		}
	}
	return recipe, recipe.Validate()
}
