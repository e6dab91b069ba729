-- CreateTable
CREATE TABLE "ModelOpinion" (
    "projectId" TEXT NOT NULL,
    "issueId" TEXT NOT NULL,
    "entryId" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "fit" TEXT,
    "passageHash" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "queuedAt" DATETIME NOT NULL,
    "answeredAt" DATETIME,

    PRIMARY KEY ("issueId", "entryId"),
    CONSTRAINT "ModelOpinion_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ModelOpinion_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ModelOpinion_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_LanguageModel" (
    "projectId" TEXT NOT NULL PRIMARY KEY,
    "provider" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sealedKey" TEXT,
    "chunkTokens" INTEGER NOT NULL,
    "tokenCap" INTEGER NOT NULL,
    "judgesHits" BOOLEAN NOT NULL DEFAULT false,
    "hitsPerDay" INTEGER NOT NULL DEFAULT 500,
    "judgingDay" TEXT,
    "hitsAsked" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "LanguageModel_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_LanguageModel" ("chunkTokens", "name", "projectId", "provider", "sealedKey", "tokenCap", "url") SELECT "chunkTokens", "name", "projectId", "provider", "sealedKey", "tokenCap", "url" FROM "LanguageModel";
DROP TABLE "LanguageModel";
ALTER TABLE "new_LanguageModel" RENAME TO "LanguageModel";
CREATE TABLE "new_Judgement" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "issueId" TEXT,
    "comparison" TEXT,
    "hitEntryId" TEXT,
    "hitIssueId" TEXT,
    "isRelevant" BOOLEAN NOT NULL,
    "wrongVersion" INTEGER,
    "isByAgent" BOOLEAN NOT NULL DEFAULT false,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Judgement_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Judgement_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Judgement_hitEntryId_fkey" FOREIGN KEY ("hitEntryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Judgement_hitIssueId_fkey" FOREIGN KEY ("hitIssueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Judgement" ("actorId", "actorName", "createdAt", "hitEntryId", "hitIssueId", "id", "isRelevant", "issueId", "projectId") SELECT "actorId", "actorName", "createdAt", "hitEntryId", "hitIssueId", "id", "isRelevant", "issueId", (SELECT "projectId" FROM "Issue" WHERE "Issue"."id" = "Judgement"."issueId") FROM "Judgement";
DROP TABLE "Judgement";
ALTER TABLE "new_Judgement" RENAME TO "Judgement";
CREATE INDEX "Judgement_projectId_isRelevant_idx" ON "Judgement"("projectId", "isRelevant");
CREATE INDEX "Judgement_projectId_comparison_idx" ON "Judgement"("projectId", "comparison");
CREATE INDEX "Judgement_issueId_idx" ON "Judgement"("issueId");
CREATE INDEX "Judgement_hitEntryId_idx" ON "Judgement"("hitEntryId");
CREATE INDEX "Judgement_hitIssueId_idx" ON "Judgement"("hitIssueId");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "ModelOpinion_entryId_idx" ON "ModelOpinion"("entryId");

-- CreateIndex
CREATE INDEX "ModelOpinion_projectId_answeredAt_idx" ON "ModelOpinion"("projectId", "answeredAt");

-- An entry that is not relevant is left out of its issue, so what was published with it is outdated.
UPDATE "Publication" SET "outdatedAt" = (
    SELECT MAX("Judgement"."createdAt") FROM "Judgement"
    JOIN "PublishedEntry" ON "PublishedEntry"."entryId" = "Judgement"."hitEntryId"
    WHERE "PublishedEntry"."publicationId" = "Publication"."id"
      AND "Judgement"."issueId" = "Publication"."issueId" AND NOT "Judgement"."isRelevant"
) WHERE "outdatedAt" IS NULL;
