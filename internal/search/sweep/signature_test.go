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
			{60, 20, "b8b3263e8895ad1a"},
			{61, 20, "e4532adde8569934"},
			{400, 8, "b61cc004088becbb"},
			{401, 8, "0ca9b4cd47671124"},
			{6000, 5, "16209821dd67f76f"},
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
