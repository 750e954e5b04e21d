package web_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warpath/api"
)

func TestButtonsSuitAFinger(t *testing.T) {
	p := open(t, "", 0)
	p.tiny("finals")
	p.phone()
	p.visit("")
	p.sees(".jobs", "finals")
	boxes := value[[]struct{ Left, Right, Height float64 }](p, all(".jobs .tools button")+".map((e) => e.getBoundingClientRect().toJSON())")
	require.Len(t, boxes, 4)
	for _, box := range boxes {
		require.GreaterOrEqual(t, min(box.Right-box.Left, box.Height), 44.0)
		require.LessOrEqual(t, box.Right, 320.0)
	}
	require.GreaterOrEqual(t, boxes[3].Left-boxes[2].Right, 8.0, "Delete stands apart")
}

// WCAG asks for a contrast of 4.5 to 1 in small text.
func TestTintedTextHasContrast(t *testing.T) {
	p := open(t, "", 0)
	p.visit("")
	ratios := value[map[string]float64](p, `(async () => {
		const { h } = await import('./static/dom.js');
		const paint = new OffscreenCanvas(1, 1).getContext('2d');
		const luminance = (...layers) => {
			for (paint.fillStyle of layers) paint.fillRect(0, 0, 1, 1);
			const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((v) => (v <= 10 ? v / 3294.6 : ((v / 255 + 0.055) / 1.055) ** 2.4));
			return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
		};
		const ratios = {};
		for (const theme of ['light', 'dark']) {
			document.documentElement.dataset.theme = theme;
			for (const under of [document.body, document.querySelector('.panel')]) {
				for (const kind of ['running', 'stopped', 'optimal', 'time_limit', 'error', 'hint']) {
					const element = /error|hint/.test(kind) ? h('p.' + kind, {}, kind) : h('span.badge', { 'data-state': kind }, kind);
					const { color, backgroundColor } = getComputedStyle(under.appendChild(element));
					const ratio = luminance(color) / luminance(getComputedStyle(under).backgroundColor, backgroundColor);
					if (under !== document.body || element.matches('.badge')) ratios[[theme, under.localName, kind]] = Math.max(ratio, 1 / ratio);
				}
			}
		}
		return ratios;
	})()`)
	require.Len(t, ratios, 20)
	for what, ratio := range ratios {
		assert.GreaterOrEqual(t, ratio, 4.5, what)
	}
}

func TestTicksAreDistinctAndPlain(t *testing.T) {
	p := open(t, "", 0)
	p.visit("")
	for _, span := range [][2]int{{1, 9}, {99995, 100020}, {114560, 114590}, {0, 800000}, {300114000, 300119000}} {
		labels := value[[]string](p, fmt.Sprintf(`(async () => {
			const { acrossAxis, acrossTicks, plot, upAxis } = await import('./static/charts/plot.js');
			const { element } = plot({ signal: new AbortController().signal }, 'progress',
				(box) => ({ marks: [upAxis(box, %[2]d, %[1]d).grid, acrossAxis(box, () => 600, acrossTicks(box, %[1]d, %[2]d))] }));
			document.body.append(element);
			while (!element.querySelector('svg')) await new Promise(requestAnimationFrame);
			return [...element.querySelectorAll('text')].map((e) => e.classList + ' ' + (e.getBBox().x < 0 ? 'cut off' : e.textContent));
		})()`, span[0], span[1]))
		require.Greater(t, len(labels), 5)
		require.Len(t, slices.Compact(slices.Clone(labels)), len(labels), labels)
		for _, label := range labels {
			require.Regexp(t, `^(up|across) ([\d,]+|(\d{1,3}|[\d.]{3,4})[KM])$`, label)
		}
	}
}

func TestOneRoundIsSingular(t *testing.T) {
	p := open(t, "", 0)
	for _, objective := range []api.Objective{api.ObjectiveWorst, api.ObjectiveTotal} {
		job := p.submit(api.TestSet{Objective: objective, Cases: []api.Deal{onesided(1)}})
		p.solve(job, "0")
		for view, charts := range map[string]int{"": 2, "/cases/1": 1} {
			p.visit("#/jobs/" + job.ID + view)
			is(p, all(".plot > svg")+".length", charts)
			words := value[string](p, "[document.body.innerText, "+all("[aria-label]")+".map((e) => e.ariaLabel), "+texts("svg title")+"].join()")
			require.Regexp(t, `\b1\sround\b`, words)
			require.NotRegexp(t, `\b1\s(round|card|case|solution)s`, words)
		}
	}
}
