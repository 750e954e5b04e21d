//go:build !purego

package beam

import "golang.org/x/sys/cpu"

func init() {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return
	}
	runnable = append(runnable, kernels{
		name: "avx2",
		even: kernel{expandEvenAVX2, inheritEvenAVX2, copyForksAVX2, commitEvenAVX2, nil},
		odd:  kernel{expandOddAVX2, inheritOddAVX2, copyForksAVX2, commitOddAVX2, siftAVX2},
	})

	// The processors without VBMI2 slow their clock for AVX-512.
	if x := cpu.X86; !x.HasAVX512BW || !x.HasAVX512DQ || !x.HasAVX512VL || !x.HasAVX512VBMI2 {
		return
	}
	runnable = append(runnable, kernels{
		name:   "avx512",
		even:   kernel{expandEvenAVX512, inheritEvenAVX512, copyForksAVX512, commitEvenAVX512, nil},
		odd:    kernel{expandOddAVX512, inheritOddAVX512, copyForksAVX512, commitOddAVX512, siftAVX512},
		narrow: new(runnable[len(runnable)-1]),
	})
}

func expandEvenAVX2(k *lanes)
func expandOddAVX2(k *lanes)
func inheritEvenAVX2(k *lanes)
func inheritOddAVX2(k *lanes)
func copyForksAVX2(k *lanes)
func commitEvenAVX2(k *lanes)
func commitOddAVX2(k *lanes)
func siftAVX2(k *lanes, meetings *list)

func expandEvenAVX512(k *lanes)
func expandOddAVX512(k *lanes)
func inheritEvenAVX512(k *lanes)
func inheritOddAVX512(k *lanes)
func copyForksAVX512(k *lanes)
func commitEvenAVX512(k *lanes)
func commitOddAVX512(k *lanes)
func siftAVX512(k *lanes, meetings *list)
