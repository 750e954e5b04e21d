package sweep

import (
	"fmt"
	"hash/fnv"
	"testing"

	"github.com/stretchr/testify/assert"

	"warpath/internal/search/sweep/beam"
)

// The signature is a checksum of the games found and the states searched, and is the
// same for every kernel and processor. A change that is meant to alter the search
// states the new ones here, with the evidence of "warpath bench" in its commit.
func TestSignature(t *testing.T) {
	t.Parallel()
	for _, kernel := range beam.Kernels() {
		for _, test := range []struct {
			cards, attempts int
			want            string
		}{
			{60, 20, "b312c86f1fb918f6"},
			{61, 20, "34d7c99c4c35f7e9"},
			{400, 8, "c798ba66dc401f9f"},
			{401, 8, "671584462e834b35"},
		} {
			t.Run(fmt.Sprintf("%s/cards=%d", kernel, test.cards), func(t *testing.T) {
				t.Parallel()
				s, signature := New(), fnv.New64a()
				s.beam.UseKernel(kernel)
				best, states := improve(t, s, hardDeal(test.cards, 1), test.attempts)
				fmt.Fprintf(signature, "%d %v\n", states, best.Bytes())
				assert.Equal(t, test.want, fmt.Sprintf("%016x", signature.Sum64()))
			})
		}
	}
}
