// The files of a new job.

import { h, update } from '../dom.js';
import * as format from '../format.js';
import { icon } from '../parts.js';

const namesShown = 3;

/** Takes the files that are chosen, and the files and folders that are dropped on a view. */
export function filePicker(changed) {
  let chosen = [];
  const caption = h('span', {}, h('strong', {}, 'Drop a test set here'), 'or choose files, in any layout');
  const input = h('input.unseen', { type: 'file', multiple: true, onchange: () => take(input.files) });
  const zone = h('label.drop', {}, input, icon('upload'), caption);
  const folder = h('input', { type: 'file', webkitdirectory: true, hidden: true, onchange: () => take(visibleFiles(folder.files)) });
  const element = h('div.picker', {}, zone, folder, h('button.link', { type: 'button', onclick: () => folder.click() }, 'Choose a folder'));

  function take(files) {
    if (files.length === 0) return;
    chosen = [...files];
    input.value = folder.value = ''; // so that choosing the same file again, once mended, is a change
    zone.classList.add('filled');
    const names = chosen.map((file) => file.name).sort(new Intl.Collator('en', { numeric: true }).compare);
    const bytes = format.count(chosen.reduce((sum, file) => sum + file.size, 0), 'byte');
    update(caption, names.length > namesShown
      ? [h('strong', {}, format.count(names.length, 'file')), `${names[0]} to ${names.at(-1)}, ${bytes}`]
      : [h('strong', {}, names.join(', ')), bytes]);
    input.dispatchEvent(new Event('input', { bubbles: true }));
    changed();
  }

  async function takeDropped(transfer) {
    const files = [...transfer.files]; // a transfer is emptied once its event has passed
    const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    // A folder that is empty or cannot be read is taken as it is, and then refused by name.
    const inside = entries.some((entry) => entry.isDirectory) ? await filesOf(entries).catch(() => []) : [];
    take(inside.length > 0 ? inside : files);
  }

  return {
    element,
    /** Takes what is dropped anywhere on the view, and calls dropped. */
    acceptDrops(view, dropped) {
      for (const type of ['dragover', 'dragleave', 'drop']) {
        document.addEventListener(type, (event) => {
          if (!event.dataTransfer.types.includes('Files')) return;
          event.preventDefault();
          zone.classList.toggle('over', type === 'dragover');
          if (type !== 'drop') return;
          dropped();
          takeDropped(event.dataTransfer);
        }, { signal: view.signal });
      }
    },
    isEmpty: () => chosen.length === 0,
    async files() {
      const files = chosen;
      if (files.length === 0) throw new Error('Choose a file first, or generate a test set.');
      // A browser will not read a folder or a file that has changed, and fetch would blame the network.
      await Promise.all(files.map((file) => file.slice(0, 1).arrayBuffer().catch(() => {
        throw new Error(`“${file.name}” cannot be read. It may have changed since it was chosen, or be an empty folder.`);
      })));
      return files;
    },
  };
}

const renamed = (file, name) => new File([file], name, { lastModified: file.lastModified });

/** Lists the files of a chosen folder that are not hidden, each named by its path. */
const visibleFiles = (files) => [...files].map((file) => renamed(file, file.webkitRelativePath)).filter(({ name }) => !name.includes('/.'));

/** Lists the files in dropped entries, each named by its path. */
async function filesOf(entries) {
  const files = [];
  for (const entry of entries) { // which grows as folders are opened
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
      files.push(renamed(file, entry.fullPath.slice(1)));
      continue;
    }
    const reader = entry.createReader();
    for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length > 0;) {
      entries.push(...batch.filter(({ name }) => !name.startsWith('.')));
    }
  }
  return files;
}
