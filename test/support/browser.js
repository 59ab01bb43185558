// Chromium, for the tests of the audit report.
import { chromium } from 'playwright-core';
import { findProgram } from './workspace.js';

export const CHROMIUM = findProgram('chromium', 'chromium-browser', 'google-chrome');

/** Starts a browser that makes no requests of its own. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-background-networking', '--disable-component-update', '--disable-quic', '--disable-sync'],
  });
